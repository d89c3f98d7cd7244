package host

import "sync"

// counts has a number for each dataset, by its root.
type counts struct {
	mu     sync.Mutex
	byRoot map[string]int
}

// add returns the new count.
func (c *counts) add(root string, more int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byRoot == nil {
		c.byRoot = map[string]int{}
	}
	if c.byRoot[root] += more; c.byRoot[root] == 0 {
		delete(c.byRoot, root)
	}
	return c.byRoot[root]
}

func (c *counts) of(root string) int { return c.add(root, 0) }
