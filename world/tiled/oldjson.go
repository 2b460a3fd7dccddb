package tiled

import (
	"maps"
	"slices"
)

// reshapeOldTables gives a node the shape of today, if it is written as Tiled did before 1.2. Properties
// were then a table by name, and tiles one by id; their types were in tables beside them.
func reshapeOldTables(n *node) {
	if table := n.child("properties"); table != nil && len(table.values) > 0 {
		*table = *oldProperties(table, n.child("propertytypes"))
	}
	tiles := childrenByTag(n.child("tiles"))
	types := childrenByTag(n.child("tilepropertytypes"))
	for id, table := range childrenByTag(n.child("tileproperties")) {
		if tiles[id] == nil {
			tiles[id] = &node{source: table.source, values: map[string]string{}}
		}
		tiles[id].children = append(tiles[id].children, oldProperties(table, types[id]))
	}
	for _, id := range slices.Sorted(maps.Keys(tiles)) {
		tile := *tiles[id]
		tile.tag = "tile"
		tile.values = map[string]string{"id": id, "type": tile.values["type"]}
		n.children = append(n.children, &tile)
	}
}

func childrenByTag(table *node) map[string]*node {
	children := map[string]*node{}
	if table == nil {
		return children
	}
	for _, child := range table.children {
		children[child.tag] = child
	}
	return children
}

// oldProperties returns the list of a table of values. types may be nil.
func oldProperties(table, types *node) *node {
	list := &node{source: table.source, tag: "properties"}
	for _, name := range slices.Sorted(maps.Keys(table.values)) {
		values := map[string]string{"name": name, "value": table.values[name]}
		if types != nil {
			values["type"] = types.values[name]
		}
		list.children = append(list.children, &node{source: table.source, tag: "property", values: values})
	}
	return list
}
