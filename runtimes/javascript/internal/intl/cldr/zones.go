package cldr

import (
	"cmp"
	"strings"
)

// ZoneNames is what a locale calls time zones.
type ZoneNames struct {
	Offset    string // such as "+HH:mm;-HH:mm"
	GMT       string // such as "GMT{0}"
	Regional  string // such as "{0} Time"
	Qualified string // such as "{1} ({0})", for a name and a place
	// Names is keyed by zone or metazone, and Cities by zone.
	Names  map[string]ZoneName
	Cities map[string]string
}

// A ZoneName has the abbreviations and the full names of a zone or metazone.
type ZoneName struct{ Short, Long Seasons }

// Seasons has a name for all year, and one for each part of it. Any may be empty.
type Seasons struct{ Generic, Standard, Daylight string }

// Of returns the long or the short names.
func (n ZoneName) Of(long bool) Seasons {
	if long {
		return n.Long
	}
	return n.Short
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

// Places says where zones are.
type Places struct {
	// Countries has the country of each zone, and Primary the zone that a country is known by.
	Countries, Primary map[string]string
	References         map[string]string
}

// Places returns the geography of zones.
func (d *Data) Places() *Places { return section[*Places](d, "common", "places") }

// Reference returns the zone that stands for a metazone in a country.
func (p *Places) Reference(metazone, country string) string {
	const world = "001"
	return cmp.Or(p.References[metazone+" "+country], p.References[metazone+" "+world])
}
