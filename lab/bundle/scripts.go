package bundle

import (
	"slices"

	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/script/engine"
	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// compiled is what one script has come to.
type compiled struct {
	source, bytecode []byte
	imports          []string
	problems         jsonc.Problems
}

// addScript packs a script with all that it imports, or none of them.
func (p *packer) addScript(name string) (problems jsonc.Problems) {
	graph := []string{name}
	for i := 0; i < len(graph); i++ {
		m := p.compileScript(graph[i])
		problems = append(problems, m.problems...)
		for _, imported := range m.imports {
			if p.Scripts[imported] == nil && !slices.Contains(graph, imported) {
				graph = append(graph, imported)
			}
		}
	}
	for _, name := range graph {
		if problems == nil && p.Scripts[name] == nil {
			p.Scripts[name] = p.modules[name].bytecode
			p.size += len(p.Scripts[name])
			p.named.AddScript(name, p.modules[name].source)
		}
	}
	return problems
}

func (p *packer) compileScript(name string) *compiled {
	if m := p.modules[name]; m != nil {
		return m
	}
	m := &compiled{}
	p.modules[name] = m
	err := p.Confine(".", name)
	if err == nil {
		m.source, err = p.ReadFile(name)
	}
	if err == nil {
		m.source, err = jsonc.Text(m.source)
	}
	m.problems = fault(name, err)
	if err != nil {
		return m
	}
	m.bytecode, m.imports, err = engine.Compile(name, string(m.source))
	m.problems = files.Problems(err)
	for i, written := range m.imports {
		m.imports[i] = world.Beside(name, engine.Complete(written))
	}
	return m
}
