package cldr

// Dates is how a locale writes the Gregorian calendar. Its triples are in the
// order abbreviated, wide, narrow.
type Dates struct {
	// Names has the eras, months and weekdays by their pattern letter.
	Names        map[string][3][]string
	Periods      [3]map[string]string
	PeriodOfHour [24]string
	HasNoon      bool
	HourCycle    string

	// Date, Time and DateAtTime have a pattern for each style.
	Date, Time, DateAtTime map[string]string
	// DateAndTimes joins a date, {1}, to a range of times, {0}.
	DateAndTimes string
	// Available pairs skeletons with their patterns.
	Available [][2]string
	// Append adds a field, {1}, to a pattern that lacks it, {0}.
	Append map[string]string
}

// Intervals is how a locale writes the span between two dates.
type Intervals struct {
	Fallback string
	// Patterns is keyed by skeleton, then by the largest field that differs.
	Patterns map[string]map[string]string
}

// Dates returns the locale's calendar.
func (l Locale) Dates() *Dates { return section[*Dates](l.data, l.ID, "dates") }

// Intervals returns the locale's patterns for date ranges.
func (l Locale) Intervals() *Intervals { return section[*Intervals](l.data, l.ID, "intervals") }
