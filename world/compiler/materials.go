package compiler

import (
	"cmp"
	"maps"
	"slices"

	"re2dlab/world"
	"re2dlab/world/jsonc"
)

// A face is a material as one part of the map lays it on a surface.
type face struct {
	material world.MaterialID
	offset   world.Vec2
	angle    float64
	shape    *shape
	part     world.PartID
	rides    world.MoverID // None leaves the picture with the plane that it stands on
	// pinned starts the picture at the left end of the shape's edge; else it is laid from the
	// world's origin, so that it runs on across rooms.
	pinned bool
}

// plainName is the material of a face that names none. A map may define it.
const plainName = "default"

func (c *compiler) readMaterials() {
	c.materialIDs = map[string]world.MaterialID{}
	c.addMaterial(world.NewMaterial("sky"))
	plain := world.NewMaterial(plainName)
	plain.Color = world.Color{R: 160, G: 160, B: 160}
	c.addMaterial(plain)

	table, file := c.src.Materials.Table, c.name
	if c.src.Materials.File != "" {
		file = world.Beside(c.name, c.src.Materials.File)
		if data, err := c.files.ReadFile(file); err != nil {
			c.problems.Errorf(c.src.At("materials"), "materials: %s: %v", file, err)
		} else {
			c.problems = append(c.problems, jsonc.DecodeAs("material", file, data, &table)...)
		}
		c.lostMaterials = table == nil
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		spec, m := table[name], world.NewMaterial(name)
		m.Source = spec.At()
		if err := spec.Apply(&m, file); err != nil {
			c.problems.Errorf(spec.At("emissive"), "%s: emissive: %v", spec.Subject(), err)
		}
		c.checkFile(spec.Place, "albedo", m.Albedo)
		c.checkFile(spec.Place, "normal", m.Normal)
		c.checkFile(spec.Place, "emissive", m.Emissive)
		c.addMaterial(m)
	}
	for _, m := range c.w.Materials {
		if _, known := c.materialIDs[m.Next]; m.Next != "" && !known {
			spec := table[m.Name]
			advice := hint(c.problems, m.Next, c.materialNames)
			c.problems.Errorf(spec.At("next"), "%s names missing material %q%s", spec.Subject(), m.Next, advice)
		}
	}
}

func (c *compiler) checkFile(in jsonc.Place, key, name string) {
	if name == "" {
		return
	}
	if err := c.files.Check(name); err != nil {
		c.problems.Errorf(in.At(key), "%s: %s: %s: %v", in.Subject(), key, name, err)
	}
}

func (c *compiler) addMaterial(m world.Material) {
	if id, builtIn := c.materialIDs[m.Name]; builtIn {
		c.w.Materials[id] = m
		return
	}
	c.materialIDs[m.Name] = world.MaterialID(len(c.w.Materials))
	c.w.Materials, c.materialNames = append(c.w.Materials, m), append(c.materialNames, m.Name)
}

// material returns the material that a spec names, or the plain one after reporting it missing.
func (c *compiler) material(spec *faceSpec) world.MaterialID {
	id, ok := c.materialIDs[spec.Material]
	if ok {
		return id
	}
	if !spec.Broken() && !c.lostMaterials {
		advice := hint(c.problems, spec.Material, c.materialNames)
		c.problems.Errorf(spec.At("material"), "%s names missing material %q%s", spec.Subject(), spec.Material, advice)
	}
	return c.materialIDs[plainName]
}

// anyFace resolves a spec for a shape, or returns nil without one.
func (c *compiler) anyFace(spec *faceSpec, of *shape, pinned bool) *face {
	if spec == nil {
		return nil
	}
	f := c.plainFace(of, or(spec.Pinned, pinned))
	f.material, f.offset, f.angle = c.material(spec), world.Vec2{X: spec.Offset[0], Y: spec.Offset[1]}, spec.Angle
	if spec.Rides != "" {
		if n, found := c.moverIDs.find(&c.problems, spec.Rides, spec.Place, "rides"); found {
			f.rides = world.MoverID(n)
		}
	}
	return f
}

// known reports whether a spec is absent or names a material, so that its face says what was meant.
func (c *compiler) known(spec *faceSpec) bool {
	if spec == nil {
		return true
	}
	_, ok := c.materialIDs[spec.Material]
	return ok
}

// face is anyFace for a surface that closes the world, and so cannot be seen through.
func (c *compiler) face(spec *faceSpec, of *shape, pinned bool) *face {
	f := c.anyFace(spec, of, pinned)
	if f == nil {
		return nil
	}
	if m := &c.w.Materials[f.material]; m.Blend != world.Opaque {
		const format = "%s: material %q is %s, but only thin walls, water, sprites and decals can be seen through; " +
			"here it is opaque"
		c.problems.Warnf(spec.At(), format, spec.Subject(), m.Name, m.Blend)
	}
	return f
}

func (c *compiler) plainFace(of *shape, pinned bool) *face {
	f := &face{material: c.materialIDs[plainName], shape: of, part: world.None, rides: world.None, pinned: pinned}
	if of != nil { // a mover may have failed to find its room
		f.part = of.part
	}
	return f
}

// edgeFaces are the materials given for one edge of a shape.
type edgeFaces struct {
	whole, lower, upper *face
	split               *float64
}

func (c *compiler) readEdges(s *shape, specs []edgeSpec, count int) {
	for i := range specs {
		spec := &specs[i]
		faces := edgeFaces{
			whole: c.face(spec.Material, s, true),
			lower: c.face(spec.Lower, s, true), upper: c.face(spec.Upper, s, true), split: spec.Split,
		}
		if spec.Source != "" {
			part := c.addPart(c.w.Parts[s.part].Kind, c.w.Parts[s.part].ID, c.source(spec.Source, spec.Place))
			for _, f := range [3]*face{faces.whole, faces.lower, faces.upper} {
				if f != nil {
					f.part = part
				}
			}
		}
		for _, n := range spec.Edge {
			if n >= count && count > 0 {
				const format = "%s has no edge %d: its edges are 0 to %d"
				c.problems.Errorf(spec.At("edge"), format, spec.Subject(), n, count-1)
			}
			if s.edges == nil {
				s.edges = make(map[int]edgeFaces, len(specs))
			}
			old := s.edges[n]
			s.edges[n] = edgeFaces{
				whole: cmp.Or(faces.whole, old.whole), lower: cmp.Or(faces.lower, old.lower),
				upper: cmp.Or(faces.upper, old.upper), split: cmp.Or(faces.split, old.split),
			}
		}
	}
}
