package compiler

import (
	"encoding/json"
	"fmt"
	"os"

	"re2dlab/internal/cache"
	"re2dlab/shaders/internal/catalog"
)

// recipe must change with the tools' flags, so that no program is taken that other flags have made.
const recipe = 1

// A cached program comes with a hash, so that a damaged file reaches no driver.
type cached struct {
	catalog.Program
	Hash string
}

func hashOf(p *catalog.Program) string {
	return catalog.Hash(fmt.Appendf(nil, "%v %s %s %s", p.Resources, p.SourceHash, p.SPIRV, p.MSL))
}

// compileOnce is compile, unless the user's cache has the result. A cache that cannot be used costs only time.
func compileOnce(t catalog.Target, metal bool) (*catalog.Program, error) {
	file, err := cache.File("shaders", fmt.Append(nil, recipe, t.Name, t.Defines, t.Hash, metal))
	if err != nil {
		return compile(t, metal)
	}
	var kept cached
	data, _ := os.ReadFile(file)
	if json.Unmarshal(data, &kept) == nil && kept.Hash == hashOf(&kept.Program) {
		return &kept.Program, nil
	}
	p, err := compile(t, metal)
	if err != nil {
		return nil, err
	}
	if data, err := json.Marshal(cached{*p, hashOf(p)}); err == nil {
		_ = cache.Write(file, data)
	}
	return p, nil
}
