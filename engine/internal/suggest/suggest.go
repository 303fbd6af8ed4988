// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"slices"
	"strings"
)

// longest bounds the names that are compared, since the work is quadratic.
const longest = 64

// Nearest returns the candidate that is the fewest edits away from name,
// ignoring letter case and the space around it, if one is near enough to be a likely slip.
func Nearest(name string, candidates []string) (string, bool) {
	if len(name) > longest {
		return "", false
	}
	lower := strings.ToLower(strings.TrimSpace(name))
	best, fewest := "", min(len(name)/3, 3)+1
	for _, candidate := range candidates {
		if gap := len(candidate) - len(lower); candidate == name || max(gap, -gap) >= fewest {
			continue
		}
		if edits := distance(lower, strings.ToLower(candidate), fewest); edits < fewest {
			best, fewest = candidate, edits
		}
	}
	return best, best != ""
}

// distance counts the insertions, deletions, changes and swaps that turn a into b. It stops at enough.
func distance(a, b string, enough int) int {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	var room [3 * (longest + 8)]int // which spares three allocations for each candidate
	rows, width := room[:], len(b)+1
	if 3*width > len(room) {
		return enough
	}
	older, above, row := rows[:width], rows[width:2*width], rows[2*width:3*width]
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		if slices.Min(row) >= enough {
			return enough
		}
	}
	return row[len(b)]
}
