// Package retry reads what an HTTP answer says about asking again.
package retry

import (
	"net/http"
	"strconv"
	"time"
)

// After returns the wait that a Retry-After header asks for, in seconds or as a date.
func After(value string) (wait time.Duration, valid bool) {
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e9) * float64(time.Second)), true
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), 0), true
	}
	return 0, false
}
