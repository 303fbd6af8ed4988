package document

import "strings"

// About how many of our nodes fit in what the parser takes for one mark. The heavy ones
// are those that run up its tokens, and that the lines of a large workflow have few of.
const lightMark, heavyMark = 3, 5

// weighMarks bounds the parser's work by the punctuation that could give the text structure,
// which is a few tokens and nodes for each mark. It comes before the parser, which holds
// its tree, and all the tokens between two brackets, before they can be counted.
func weighMarks(text string) (weight int64) {
	// last is the latest byte that is no space, and opened says that it was a mark that a value follows.
	last, opened := byte('\n'), false
	for i := range len(text) {
		char, before, after := text[i], byte('\n'), byte('\n')
		if i > 0 {
			before = text[i-1]
		}
		if i+1 < len(text) {
			after = text[i+1]
		}
		var opens, stands bool
		switch char {
		case ' ', '\t', '\r', '\n':
			continue
		case ',', '[', '{':
			opens = true
		case '-', '?':
			opens = after <= ' '
		case ':':
			opens = !inWord(before) || !inWord(after)
		case ']', '}':
			stands = last == ']' || last == '}'
		case '"', '\'', '|', '>', '*':
			stands = !opened && !inWord(before)
		case '&', '!', '%', '#':
			stands = !inWord(before)
		case '.':
			stands = (before == '\n' || before == '\r') && strings.HasPrefix(text[i:], "...")
		}
		if stands || char == ',' {
			weight += heavyMark
		} else if opens {
			weight += lightMark
		}
		last, opened = char, opens
	}
	return weight
}

// inWord reports whether a byte can only be a part of a scalar, a name or a comment.
func inWord(char byte) bool {
	return char >= 0x80 || char == '/' || '0' <= char && char <= '9' || 'a' <= char|0x20 && char|0x20 <= 'z'
}
