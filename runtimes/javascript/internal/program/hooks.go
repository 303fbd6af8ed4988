package program

// The globals that rewritten code calls. No script can spell them as variables.
const (
	// HookError returns its argument, after giving an error V8's stack and wording.
	HookError = "<error>"
	// HookThrow returns its argument, after noting the place from which it is thrown.
	HookThrow = "<throw>"
	// HookDelegate returns its argument, unless too many generators are delegating already.
	HookDelegate = "<delegate>"
	// HookRegExp takes (RegExp, pattern, flags), and also knows what is not a [PlainRegExp].
	HookRegExp = "<regexp>"
	// HookLastMatch, once read, keeps RegExp.$1 and its like up to date, which slows every match.
	HookLastMatch = "<last match>"
	// HookSort, once read, keeps equal items in order when a comparison gives -0.
	HookSort = "<sort>"
	// HookJoin, once read, has an array of strings joined in one piece of memory.
	HookJoin = "<join>"
	// HookSplice, once read, has shift, unshift and splice move the items of an array at once, or not at all.
	HookSplice = "<splice>"
	// HookText returns its argument, in a form in which a long text is quick to search again.
	HookText = "<text>"
	// HookSearch returns its argument, a RegExp without the flags u and y, with a quicker test and replace.
	HookSearch = "<search>"
	// HookPower takes (x, y), and returns x ** y to the last digit.
	HookPower = "<power>"
	// HookDate takes (Date, value), and returns the value, or the time that it spells if it is a string.
	HookDate = "<date>"
)
