package renderer

import (
	"maps"

	"re2dlab/renderer/internal/gpu"
	"re2dlab/shaders"
)

// Parameters are the values that have been given to the parameters of the user's shaders, by name.
// They never change, so that settings can be copied and compared. Nil has none.
type Parameters struct{ Given map[string]float64 }

// NewParameters returns a copy of some values.
func NewParameters(values map[string]float64) *Parameters {
	if len(values) == 0 {
		return nil
	}
	return &Parameters{maps.Clone(values)}
}

// Values returns a copy of those that have been given.
func (p *Parameters) Values() map[string]float64 {
	values := map[string]float64{}
	if p != nil {
		maps.Copy(values, p.Given)
	}
	return values
}

// Of returns the value of a parameter, within the limits that it has now.
func (p *Parameters) Of(declared shaders.Parameter) float64 {
	if p == nil {
		return declared.Default
	}
	value, given := p.Given[declared.Name]
	if !given {
		return declared.Default
	}
	return min(max(value, declared.Min), declared.Max)
}

// With returns the values with one changed. A parameter that is set to its default follows that again.
func (p *Parameters) With(declared shaders.Parameter, value float64) *Parameters {
	if p.Of(declared) == value {
		return p
	}
	values := p.Values()
	values[declared.Name] = value
	if value == declared.Default {
		delete(values, declared.Name)
	}
	return NewParameters(values)
}

// pushParameters gives both stages of every later pass the block of parameters.
func (d *drawing) pushParameters() {
	declared := d.frame.Shaders.Parameters()
	if len(declared) == 0 {
		return
	}
	for i, p := range declared {
		d.parameters[i] = float32(d.frame.Settings.Parameters.Of(p))
	}
	d.gpu.Commands.PushVertexUniformData(shaders.ParameterSlot, gpu.Block(&d.parameters))
	d.gpu.Commands.PushFragmentUniformData(shaders.ParameterSlot, gpu.Block(&d.parameters))
}
