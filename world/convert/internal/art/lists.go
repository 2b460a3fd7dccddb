package art

import (
	"fmt"

	"re2dlab/world/convert/internal/defs"
	"re2dlab/world/convert/internal/pack"
	"re2dlab/world/convert/internal/wad"
)

// A textureList is a TEXTURE1 or TEXTURE2 lump, with the PNAMES that its patch numbers refer to.
type textureList struct {
	lump     string
	textures []wad.Texture
	names    wad.PatchNames
	replaced bool // Doom would not read it, since a later pack has a lump of its name
}

// readLists returns each pack's lists, the weaker first.
//
// ZDoom adds all lists up, each with the last PNAMES up to its own pack. Doom reads only the last
// TEXTURE1, TEXTURE2 and PNAMES, and finds a name in TEXTURE1 first. The lists that it would not read
// are kept all the same, since ZDoom plays maps in Doom's format too.
func readLists(packs pack.Stack, classic bool) (map[*pack.Pack][]*textureList, error) {
	order := [2]string{"TEXTURE1", "TEXTURE2"}
	if classic {
		order = [2]string{"TEXTURE2", "TEXTURE1"}
	}
	lists := map[*pack.Pack][]*textureList{}
	last := map[string]*textureList{}
	var names wad.PatchNames
	for _, p := range packs {
		data, err := lastLump(p, "PNAMES")
		if err != nil {
			return nil, err
		}
		if data != nil {
			names = data
		}
		for _, lump := range order {
			textures, err := readList(p, lump)
			if err != nil {
				return nil, err
			}
			if textures == nil {
				continue
			}
			if earlier := last[lump]; earlier != nil {
				earlier.replaced = classic
			}
			last[lump] = &textureList{lump: lump, textures: textures, names: names}
			lists[p] = append(lists[p], last[lump])
		}
	}
	for _, list := range last {
		// A shorter PNAMES cannot have been meant for this list.
		if classic && names.Len() >= list.names.Len() {
			list.names = names
		}
	}
	return lists, nil
}

// lastLump returns nil if the pack has no such lump.
func lastLump(p *pack.Pack, name string) ([]byte, error) {
	e, found := pack.Stack{p}.Last(name)
	if !found {
		return nil, nil
	}
	data, err := e.Read()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Place, err)
	}
	return data, nil
}

func readList(p *pack.Pack, lump string) ([]wad.Texture, error) {
	data, err := lastLump(p, lump)
	if err != nil {
		return nil, err
	}
	return wad.ReadTextures(wad.Lump{Name: lump, Data: data})
}

// addList adds the first texture of each name. The very first of a TEXTURE1 stands for none.
func (a *Art) addList(list *textureList) {
	order := new([]*Definition)
	seen := map[string]bool{}
	for i := range list.textures {
		t := &list.textures[i]
		if seen[t.Name] {
			continue
		}
		seen[t.Name] = true
		d := &Definition{Name: t.Name, Kind: Wall, Null: i == 0 && list.lump == "TEXTURE1", Dropped: list.replaced}
		d.load = func() (*Picture, error) { return a.composeListed(d, t, list.names) }
		a.add(d, order)
	}
}

func (a *Art) composeListed(d *Definition, t *wad.Texture, names wad.PatchNames) (*Picture, error) {
	recipe := &defs.Texture{
		Width: t.Width, Height: t.Height, XScale: t.XScale, YScale: t.YScale, WorldPanning: t.WorldPanning,
	}
	for _, p := range t.Placements() {
		if p.Number >= names.Len() {
			return nil, fmt.Errorf("it uses patch number %d, which PNAMES does not list", p.Number)
		}
		recipe.Patches = append(recipe.Patches, defs.Patch{Name: names.At(p.Number), At: p.At, Alpha: 1})
	}
	return a.compose(d, recipe)
}
