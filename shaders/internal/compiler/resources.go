package compiler

import (
	"fmt"
	"math"
	"regexp"

	"re2dlab/shaders/internal/catalog"
)

// SDL_GPU's slots for one stage.
const maxSamplers, maxStorageBuffers, maxUniformBuffers = 16, 8, 4

// fault places a message on the descriptor's declaration.
func (d descriptor) fault(t catalog.Target, format string, args ...any) catalog.Fault {
	declaration := regexp.MustCompile(fmt.Sprintf(
		`layout\s*\([^)]*(set\s*=\s*%[1]d\b[^)]*binding\s*=\s*%[2]d|binding\s*=\s*%[2]d\b[^)]*set\s*=\s*%[1]d)\b`,
		d.set, d.binding))
	return t.FaultWhere(declaration, fmt.Sprintf(format, args...))
}

// countResources applies SDL_GPU's binding rules.
func countResources(t catalog.Target, m module) (catalog.Resources, error) {
	var r catalog.Resources
	if m.pushConstants {
		return r, t.FaultWhere(regexp.MustCompile(`push_constant`), "SDL_GPU has no push constants")
	}
	firstStorage, endStorage := descriptor{binding: math.MaxInt}, 0
	for _, d := range m.descriptors {
		wantSet := 0
		if catalog.IsFragment(t.Name) {
			wantSet = 2
		}
		switch d.kind {
		case sampler:
			r.Samplers = max(r.Samplers, d.binding+1)
		case storageBuffer:
			endStorage = max(endStorage, d.binding+1)
			if d.binding < firstStorage.binding {
				firstStorage = d
			}
		case uniformBuffer:
			wantSet++
			r.UniformBuffers = max(r.UniformBuffers, d.binding+1)
		default:
			const format = "set %d, binding %d is not a single sampler, storage buffer or uniform buffer"
			return r, d.fault(t, format, d.set, d.binding)
		}
		if d.set != wantSet {
			const format = "the %s at binding %d is in set %d; SDL_GPU wants set %d"
			return r, d.fault(t, format, d.kind, d.binding, d.set, wantSet)
		}
	}
	if endStorage > 0 {
		// With a gap, nothing would say which binding is storage slot 0.
		if firstStorage.binding != r.Samplers {
			const format = "storage buffers start at binding %d; they must follow the samplers, at %d"
			return r, firstStorage.fault(t, format, firstStorage.binding, r.Samplers)
		}
		r.StorageBuffers = endStorage - r.Samplers
	}
	if r.Samplers > maxSamplers || r.StorageBuffers > maxStorageBuffers || r.UniformBuffers > maxUniformBuffers {
		return r, fmt.Errorf("%d samplers, %d storage buffers and %d uniform buffers; SDL_GPU allows %d, %d and %d",
			r.Samplers, r.StorageBuffers, r.UniformBuffers, maxSamplers, maxStorageBuffers, maxUniformBuffers)
	}
	return r, nil
}
