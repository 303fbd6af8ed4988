package program

// A program takes some twenty times its source in memory, and even an empty
// one takes a little.
const (
	cacheBytes    = 4 << 20
	overheadBytes = 2 << 10
)

// A Cache keeps the programs of up to a few megabytes of source. The zero Cache is empty.
type Cache struct {
	programs map[Source]*Program
	size     int
}

// Compile is like the function [Compile], and remembers its result.
func (c *Cache) Compile(source Source) (*Program, error) {
	if p, ok := c.programs[source]; ok {
		return p, nil
	}
	p, err := Compile(source)
	if err != nil || cost(source) > cacheBytes {
		return p, err
	}
	// Eviction at random, unlike that by age, survives a cycle of scripts slightly too long to fit.
	for old := range c.programs {
		if c.size+cost(source) <= cacheBytes {
			break
		}
		delete(c.programs, old)
		c.size -= cost(old)
	}
	if c.programs == nil {
		c.programs = map[Source]*Program{}
	}
	c.programs[source] = p
	c.size += cost(source)
	return p, nil
}

func cost(source Source) int { return len(source.Text) + overheadBytes }
