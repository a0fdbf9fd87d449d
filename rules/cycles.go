package rules

import (
	"slices"
	"strings"
)

// findCycles calls report with each cycle that it finds among nodes, first node repeated at the end.
func findCycles(nodes []string, next func(string) []string, report func(cycle []string)) {
	finished, onPath := map[string]bool{}, map[string]int{}
	var path []string
	var visit func(string)
	visit = func(node string) {
		if start, open := onPath[node]; open {
			report(append(slices.Clip(path[start:]), node))
			return
		}
		if finished[node] {
			return
		}
		onPath[node], path = len(path), append(path, node)
		for _, other := range next(node) {
			visit(other)
		}
		delete(onPath, node)
		finished[node], path = true, path[:len(path)-1]
	}
	for _, node := range nodes {
		visit(node)
	}
}

func describeCycle(cycle []string) string {
	return cycle[0] + " depends on itself, in a cycle: " + strings.Join(cycle, " → ")
}
