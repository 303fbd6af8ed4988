package intl

import (
	"cmp"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"

	"github.com/sluice-run/sluice/runtimes/javascript/internal/intl/cldr"
)

// A zone is a time zone.
type zone struct {
	location *time.Location
	// id returns the canonical name in CLDR, or "" if it has none. Most formats never ask.
	id func() string
}

const utc = "Etc/UTC"

// name returns the timeZone of resolvedOptions.
func (z *zone) name() string {
	if id := z.id(); id != utc {
		return id
	}
	return "UTC"
}

func (e *env) zoneOption(o options) *zone {
	name, ok := o.text("timeZone")
	if !ok {
		return e.localZone()
	}
	if z, ok := e.zones[name]; ok && name != "" {
		return z
	}
	spelled, id := e.findZone(name)
	location, err := time.LoadLocation(spelled)
	if id == "" || err != nil {
		e.rangeError("Invalid time zone specified: %s", name)
	}
	e.zones[name] = &zone{location, func() string { return id }}
	return e.zones[name]
}

func (e *env) findZone(name string) (spelled, id string) {
	if name == "UTC" {
		return name, utc
	}
	spelled, id, _ = e.data.Zone(name)
	if id == "Etc/GMT" {
		id = utc
	}
	return spelled, id
}

func (e *env) localZone() *zone {
	if e.zones[""] == nil {
		e.zones[""] = &zone{time.Local, sync.OnceValue(func() string {
			name := e.Call.Zone
			if abbreviation, _ := time.Unix(0, 0).Zone(); abbreviation == "UTC" {
				name = abbreviation // also what a missing or unknown TZ comes to
			}
			_, id := e.findZone(name)
			return id
		})}
	}
	return e.zones[""]
}

// localZoneName gives the words in brackets at the end of Date.prototype.toString.
func (e *env) localZoneName(call goja.FunctionCall) goja.Value {
	z := e.localZone()
	if z.id() == utc {
		return e.VM.ToValue("Coordinated Universal Time")
	}
	// Node names any date as it would one of today with the same daylight saving.
	const present = math.MaxInt32
	t := e.timeOf(call.Argument(0)).In(z.location)
	return e.VM.ToValue(nameInMetazone(e.data.English(), z, e.data.Metazone(z.id(), present), token{letter: 'z', width: 4}, t))
}

func (e *env) zoneName(l cldr.Locale, z *zone, form token, t time.Time) string {
	switch form.letter {
	case 'O':
		return offsetName(l.ZoneNames(), form, t)
	case 'v':
		return e.genericName(l, z, form, t)
	}
	return nameInMetazone(l, z, e.data.Metazone(z.id(), t.Unix()), form, t)
}

func nameInMetazone(l cldr.Locale, z *zone, group cldr.Metazone, form token, t time.Time) string {
	names := l.ZoneNames()
	own, shared := names.Names[z.id()].Of(form.width == 4), names.Names[group.Name].Of(form.width == 4)
	if isDaylight(group, t) {
		return cmp.Or(own.Daylight, shared.Daylight, offsetName(names, form, t))
	}
	return cmp.Or(own.Standard, shared.Standard, offsetName(names, form, t))
}

func isDaylight(group cldr.Metazone, t time.Time) bool {
	if _, offset := t.Zone(); group.Daylight != nil {
		return offset == *group.Daylight
	}
	return t.IsDST()
}

// offsetName returns a name such as GMT+5:30 or, in the long form, GMT+05:30.
func offsetName(names *cldr.ZoneNames, form token, t time.Time) string {
	_, offset := t.Zone()
	layout, west, _ := strings.Cut(names.Offset, ";")
	if offset < 0 {
		layout, offset = west, -offset
	}
	sign, rest, _ := strings.Cut(layout, "H")
	separator := strings.Trim(rest, "Hm")
	long := form.width == 4
	text := sign + pad(offset/3600, min(form.width, 2))
	if long || offset%3600 != 0 {
		text += separator + pad(offset/60%60, 2)
	}
	if offset%60 != 0 {
		text += separator + pad(offset%60, 2)
	}
	return strings.Replace(names.GMT, "{0}", text, 1)
}
