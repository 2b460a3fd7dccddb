package compiler

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// Numbers from the SPIR-V specification.
const (
	headerBytes = 20

	opName             = 5
	opMemberName       = 6
	opTypeInt          = 21
	opTypeFloat        = 22
	opTypeVector       = 23
	opTypeMatrix       = 24
	opTypeImage        = 25
	opTypeSampledImage = 27
	opTypeArray        = 28
	opTypeRuntimeArray = 29
	opTypeStruct       = 30
	opTypePointer      = 32
	opConstant         = 43
	opVariable         = 59
	opDecorate         = 71
	opMemberDecorate   = 72

	decorationBufferBlock   = 3 // how SPIR-V 1.0 tells a storage buffer from a uniform one
	decorationRowMajor      = 4
	decorationArrayStride   = 6
	decorationMatrixStride  = 7
	decorationNonWritable   = 24
	decorationLocation      = 30
	decorationBinding       = 33
	decorationDescriptorSet = 34
	decorationOffset        = 35

	classInput        = 1
	classOutput       = 3
	classPushConstant = 9
)

var byteOrder = binary.LittleEndian

type resourceKind string

const (
	sampler       resourceKind = "sampler"
	storageBuffer resourceKind = "storage buffer"
	uniformBuffer resourceKind = "uniform buffer"
)

// A descriptor is one resource that a program declares.
type descriptor struct {
	kind         resourceKind // empty for kinds that we do not bind
	set, binding int
	bindingAt    int // where the module holds that number, in bytes
	fields       []field
}

// A field is a value that Go writes: a leaf of a block, or a sampler's texture.
type field struct {
	name, typ string // "lights.color", "vec4 in 128 elements of 48 bytes"
	offset    int
}

// A module is what a program needs from outside.
type module struct {
	descriptors     []descriptor
	inputs, outputs map[int]field // by location
	pushConstants   bool
}

// A place is an id, or one member of a structure.
type place struct {
	id     uint32
	member int
}

const whole = -1

type decoration struct{ value, at int }

type reader struct {
	names       map[place]string
	decorations map[place]map[uint32]decoration
	definitions map[uint32][]uint32 // of types and constants: the opcode, then the operands after the id
}

// readModule needs one pass over valid SPIR-V 1.0: names and decorations precede types, and types their uses.
func readModule(code []byte) module {
	m := module{inputs: map[int]field{}, outputs: map[int]field{}}
	r := reader{map[place]string{}, map[place]map[uint32]decoration{}, map[uint32][]uint32{}}
	for at, end := headerBytes, 0; at < len(code); at = end {
		first := byteOrder.Uint32(code[at:])
		end = at + 4*int(first>>16)
		var args []uint32
		for i := at + 4; i < end; i += 4 {
			args = append(args, byteOrder.Uint32(code[i:]))
		}
		switch op := first & 0xffff; {
		case op == opName:
			r.names[place{args[0], whole}] = string(bytes.TrimRight(code[at+8:end], "\x00"))
		case op == opMemberName:
			r.names[place{args[0], int(args[1])}] = string(bytes.TrimRight(code[at+12:end], "\x00"))
		case op == opDecorate:
			r.decorate(place{args[0], whole}, args[1], args[len(args)-1], end-4)
		case op == opMemberDecorate:
			r.decorate(place{args[0], int(args[1])}, args[2], args[len(args)-1], end-4)
		case op >= opTypeInt && op <= opTypePointer:
			r.definitions[args[0]] = append([]uint32{op}, args[1:]...)
		case op == opConstant:
			r.definitions[args[1]] = []uint32{op, args[2]}
		case op == opVariable:
			r.addVariable(&m, place{args[1], whole}, r.definitions[args[0]][2], args[2])
		}
	}
	return m
}

func (r reader) decorate(p place, what, value uint32, at int) {
	if r.decorations[p] == nil {
		r.decorations[p] = map[uint32]decoration{}
	}
	r.decorations[p][what] = decoration{int(value), at}
}

func (r reader) has(p place, what uint32) bool { return r.decorations[p][what].at != 0 }

func (r reader) addVariable(m *module, v place, typ, class uint32) {
	d := r.decorations[v]
	switch {
	case class == classPushConstant:
		m.pushConstants = true
	case class == classInput && r.has(v, decorationLocation):
		m.inputs[d[decorationLocation].value] = field{name: r.names[v], typ: r.typeName(typ)}
	case class == classOutput && r.has(v, decorationLocation):
		m.outputs[d[decorationLocation].value] = field{name: r.names[v], typ: r.typeName(typ)}
	case r.has(v, decorationBinding):
		binding := d[decorationBinding]
		found := descriptor{set: d[decorationDescriptorSet].value, binding: binding.value, bindingAt: binding.at}
		switch op := r.definitions[typ][0]; {
		case op == opTypeSampledImage:
			found.kind, found.fields = sampler, []field{{name: r.names[v], typ: r.typeName(typ)}}
		case op == opTypeStruct && r.has(place{typ, whole}, decorationBufferBlock):
			found.kind, found.fields = storageBuffer, r.fields(typ, field{})
			for i := range found.fields {
				if !r.has(place{typ, 0}, decorationNonWritable) {
					found.fields[i].typ = "writable " + found.fields[i].typ
				}
			}
		case op == opTypeStruct:
			found.kind, found.fields = uniformBuffer, r.fields(typ, field{})
		}
		m.descriptors = append(m.descriptors, found)
	}
}

// fields flattens a type that lies where f says. An array counts as its first element.
func (r reader) fields(typ uint32, f field) (leaves []field) {
	switch def := r.definitions[typ]; def[0] {
	case opTypeStruct:
		for i, memberType := range def[1:] {
			p, member := place{typ, i}, f
			if member.name != "" {
				member.name += "."
			}
			member.name += r.names[p]
			member.offset += r.decorations[p][decorationOffset].value
			if r.has(p, decorationMatrixStride) {
				member.typ += fmt.Sprintf(" with a stride of %d", r.decorations[p][decorationMatrixStride].value)
			}
			if r.has(p, decorationRowMajor) {
				member.typ += " by rows"
			}
			leaves = append(leaves, r.fields(memberType, member)...)
		}
		return leaves
	case opTypeArray, opTypeRuntimeArray:
		stride := r.decorations[place{typ, whole}][decorationArrayStride].value
		f.typ += fmt.Sprintf(" in %selements of %d bytes", r.length(def), stride)
		return r.fields(def[1], f)
	}
	f.typ = r.typeName(typ) + f.typ
	return []field{f}
}

// length returns "128 ", or nothing for an array whose length is no plain constant.
func (r reader) length(array []uint32) string {
	if array[0] != opTypeArray || r.definitions[array[2]] == nil {
		return ""
	}
	return fmt.Sprint(r.definitions[array[2]][1], " ")
}

// typeName spells a type much as GLSL does.
func (r reader) typeName(typ uint32) string {
	def := r.definitions[typ]
	prefix := func() string { return map[string]string{"int": "i", "uint": "u", "double": "d"}[r.typeName(def[1])] }
	switch def[0] {
	case opTypeInt:
		return [...]string{"uint", "int"}[def[2]] + map[uint32]string{8: "8_t", 16: "16_t", 64: "64_t"}[def[1]]
	case opTypeFloat:
		return map[uint32]string{16: "float16_t", 32: "float", 64: "double"}[def[1]]
	case opTypeVector:
		return fmt.Sprint(prefix(), "vec", def[2])
	case opTypeMatrix:
		return fmt.Sprintf("mat%dx%d", def[2], r.definitions[def[1]][2])
	case opTypeSampledImage:
		return r.typeName(def[1])
	case opTypeImage:
		dimension := map[uint32]string{0: "1D", 1: "2D", 2: "3D", 3: "Cube", 4: "2DRect", 5: "Buffer"}[def[2]]
		multisampled := [...]string{"", "MS"}[def[5]]
		array := [...]string{"", "Array"}[def[4]]
		shadow := [...]string{"", "Shadow", ""}[def[3]]
		return prefix() + "sampler" + dimension + multisampled + array + shadow
	case opTypeArray:
		return "array of " + r.length(def) + r.typeName(def[1])
	}
	return r.names[place{typ, whole}]
}
