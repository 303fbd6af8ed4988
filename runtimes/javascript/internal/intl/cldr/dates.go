package cldr

import "strings"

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

// ZoneNames is what a locale calls time zones.
type ZoneNames struct {
	Offset string // such as "+HH:mm;-HH:mm"
	GMT    string // such as "GMT{0}"
	// Names is keyed by zone or metazone, and lists the short standard, short
	// daylight, long standard and long daylight names.
	Names map[string][4]string
}

// A Metazone is a group of zones that share their names for a time.
type Metazone struct {
	Name string
	// From and To are Unix times, or nil for an open end.
	From, To *int64
	// Daylight is the offset in seconds that counts as daylight time, where
	// editions of the zone database disagree on that.
	Daylight *int
}

// Dates returns the locale's calendar.
func (l Locale) Dates() *Dates { return section[*Dates](l.data, l.ID, "dates") }

// Intervals returns the locale's patterns for date ranges.
func (l Locale) Intervals() *Intervals { return section[*Intervals](l.data, l.ID, "intervals") }

// ZoneNames returns the locale's names for time zones.
func (l Locale) ZoneNames() *ZoneNames { return section[*ZoneNames](l.data, l.ID, "zoneNames") }

// Zone finds a time zone in any letter case. It returns the name as the zone
// database spells it, and the one that CLDR holds canonical.
func (d *Data) Zone(name string) (spelled, canonical string, ok bool) {
	for line := range strings.Lines(section[string](d, "common", "zones")) {
		canonical = ""
		for alias := range strings.FieldsSeq(line) {
			if canonical == "" {
				canonical = alias
			}
			if strings.EqualFold(alias, name) {
				return alias, canonical, true
			}
		}
	}
	return "", "", false
}

// Zones lists the canonical names of the zones of places.
func (d *Data) Zones() []string {
	var names []string
	for line := range strings.Lines(section[string](d, "common", "zones")) {
		if name := strings.Fields(line)[0]; strings.Contains(name, "/") && !strings.HasPrefix(name, "Etc/") {
			names = append(names, name)
		}
	}
	return names
}

// Metazone returns the group of a canonical zone at a Unix time. Its name is
// empty if there is none.
func (d *Data) Metazone(zone string, at int64) Metazone {
	if at < 0 { // CLDR's history starts in 1970.
		return Metazone{}
	}
	for _, m := range section[map[string][]Metazone](d, "common", "metazones")[zone] {
		if (m.From == nil || *m.From <= at) && (m.To == nil || at < *m.To) {
			return m
		}
	}
	return Metazone{}
}
