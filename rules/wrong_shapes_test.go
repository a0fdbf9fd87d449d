package rules_test

import (
	"os"
	"path/filepath"
	"testing"

	"go.yaml.in/yaml/v4"
)

// eachValue visits every value under n, with the keys that lead to it.
func eachValue(n *yaml.Node, path string, visit func(path string, value *yaml.Node)) {
	for i, child := range n.Content {
		switch {
		case n.Kind != yaml.MappingNode:
			visit(path+"[]", child)
			eachValue(child, path+"[]", visit)
		case i%2 == 1:
			visit(path+"."+n.Content[i-1].Value, child)
			eachValue(child, path+"."+n.Content[i-1].Value, visit)
		}
	}
}

func TestAValueOfTheWrongShapeIsRefusedOrPlays(t *testing.T) {
	for _, name := range must(filepath.Glob("../internal/games/testdata/homebrew/*.yaml")) { // which have every key of format 2
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			var file yaml.Node
			if err := yaml.Unmarshal(must(os.ReadFile(name)), &file); err != nil {
				t.Fatal(err)
			}
			eachValue(&file, "", func(path string, value *yaml.Node) {
				was := *value
				for shape, wrong := range map[string]yaml.Node{"null": {Kind: yaml.ScalarNode, Tag: "!!null", Value: "null"}, "{}": {Kind: yaml.MappingNode}} {
					*value = wrong
					func() {
						defer func() {
							if fault := recover(); fault != nil {
								t.Errorf("%s: %s: %v", path, shape, fault)
							}
						}()
						if rs, err := load(string(must(yaml.Marshal(&file)))); err == nil {
							play(t, rs)
						}
					}()
				}
				*value = was
			})
		})
	}
}
