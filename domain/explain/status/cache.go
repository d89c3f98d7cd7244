package status

import "github.com/sluice/sluice/domain/datapath/cache"

func (f facts) cacheSummary() *cache.Summary {
	var nodes []cache.Node
	for _, n := range f.Nodes {
		if n.NodeMount != nil && !n.Node.Gone {
			nodes = append(nodes, n.NodeMount.Status.Stats())
		}
	}
	return cache.Summarize(f.Caching.Style, nodes)
}
