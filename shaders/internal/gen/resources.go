package main

import (
	"encoding/binary"
	"fmt"
	"math"

	"re2dlab/shaders/internal/catalog"
)

// Numbers from the SPIR-V specification.
const (
	headerWords = 5

	opTypeSampledImage = 27
	opTypeStruct       = 30
	opTypePointer      = 32
	opVariable         = 59
	opDecorate         = 71

	decorationBufferBlock   = 3 // how SPIR-V 1.0 tells a storage buffer from a uniform one
	decorationBinding       = 33
	decorationDescriptorSet = 34
)

// SDL_GPU's slots for one stage.
const maxSamplers, maxStorageBuffers, maxUniformBuffers = 16, 8, 4

type resourceKind string

const (
	sampler       resourceKind = "sampler"
	storageBuffer resourceKind = "storage buffer"
	uniformBuffer resourceKind = "uniform buffer"
)

type descriptor struct {
	kind         resourceKind // empty for kinds that we do not bind
	set, binding int
}

// countResources applies SDL_GPU's binding rules to a valid SPIR-V 1.0 module.
func countResources(module []byte, fragment bool) (catalog.Resources, error) {
	var r catalog.Resources
	firstStorage, endStorage := math.MaxInt, 0
	for _, d := range descriptors(module) {
		wantSet := 0
		if fragment {
			wantSet = 2
		}
		switch d.kind {
		case sampler:
			r.Samplers = max(r.Samplers, d.binding+1)
		case storageBuffer:
			firstStorage, endStorage = min(firstStorage, d.binding), max(endStorage, d.binding+1)
		case uniformBuffer:
			wantSet++
			r.UniformBuffers = max(r.UniformBuffers, d.binding+1)
		default:
			return r, fmt.Errorf("set %d, binding %d is not a single sampler, storage buffer or uniform buffer", d.set, d.binding)
		}
		if d.set != wantSet {
			return r, fmt.Errorf("the %s at binding %d is in set %d; SDL_GPU wants set %d", d.kind, d.binding, d.set, wantSet)
		}
	}
	if endStorage > 0 {
		// With a gap, nothing would say which binding is storage slot 0.
		if firstStorage != r.Samplers {
			return r, fmt.Errorf("storage buffers start at binding %d; they must follow the samplers, at %d", firstStorage, r.Samplers)
		}
		r.StorageBuffers = endStorage - firstStorage
	}
	if r.Samplers > maxSamplers || r.StorageBuffers > maxStorageBuffers || r.UniformBuffers > maxUniformBuffers {
		return r, fmt.Errorf("%d samplers, %d storage buffers and %d uniform buffers; SDL_GPU allows %d, %d and %d",
			r.Samplers, r.StorageBuffers, r.UniformBuffers, maxSamplers, maxStorageBuffers, maxUniformBuffers)
	}
	return r, nil
}

// descriptors needs one pass: decorations precede types, and types their uses.
func descriptors(module []byte) []descriptor {
	words := make([]uint32, len(module)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(module[4*i:])
	}
	var found []descriptor
	sets, bindings := map[uint32]int{}, map[uint32]int{}
	kinds := map[uint32]resourceKind{}
	for rest := words[headerWords:]; len(rest) > 0; {
		op, length := rest[0]&0xffff, rest[0]>>16
		args := rest[1:length]
		rest = rest[length:]
		switch op {
		case opDecorate:
			switch args[1] {
			case decorationBufferBlock:
				kinds[args[0]] = storageBuffer
			case decorationBinding:
				bindings[args[0]] = int(args[2])
			case decorationDescriptorSet:
				sets[args[0]] = int(args[2])
			}
		case opTypeSampledImage:
			kinds[args[0]] = sampler
		case opTypeStruct:
			if kinds[args[0]] != storageBuffer {
				kinds[args[0]] = uniformBuffer
			}
		case opTypePointer:
			kinds[args[0]] = kinds[args[2]]
		case opVariable:
			if binding, ok := bindings[args[1]]; ok {
				found = append(found, descriptor{kinds[args[0]], sets[args[1]], binding})
			}
		}
	}
	return found
}
