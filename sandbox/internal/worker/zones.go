package worker

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a worker cannot open the system's zone files
)

// zones points time.Local at the zone of each call.
type zones struct {
	system  time.Location
	current string
}

// newZones must run before the walls go up, since it reads the system's zone.
func newZones() *zones {
	_, _ = time.Now().Zone()
	return &zones{system: *time.Local}
}

// use changes what time.Local points to and not the pointer, which other
// goroutines read whenever they look at the clock.
func (z *zones) use(name string) {
	if name == z.current {
		return
	}
	if z.current = name; name == "" {
		*time.Local = z.system
	} else {
		*time.Local = *loadZone(name)
	}
}

// loadZone reads a value of TZ as Node does: a zone's name, a fixed offset in
// POSIX form ("JST-9"), or else UTC.
func loadZone(name string) *time.Location {
	if zone, err := time.LoadLocation(name); err == nil && name != "Local" {
		return zone
	}
	if posix := regexp.MustCompile(`^([A-Za-z]{3,})([+-]?\d{1,2})$`).FindStringSubmatch(name); posix != nil {
		hoursWest, _ := strconv.Atoi(posix[2])
		return time.FixedZone(strings.ToUpper(posix[1]), -hoursWest*3600)
	}
	return time.UTC
}
