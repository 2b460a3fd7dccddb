package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"re2dlab/lab"
	"re2dlab/world/jsonc"
)

type compileCommand struct {
	Map    string `arg:"" help:"A .re2dmap file."`
	Output string `short:"o" placeholder:"FILE.re2dworld" help:"Without this, the map is only checked."`
}

func (c *compileCommand) Run(g *globals) error {
	if filepath.Ext(c.Map) == ".re2dworld" {
		return fmt.Errorf("%s is compiled already; give its .re2dmap", c.Map)
	}
	w, problems := lab.Compile(c.Map, c.Output)
	errs, warnings := jsonc.Problems{}, jsonc.Problems{}
	for _, p := range problems {
		if fmt.Fprintln(os.Stderr, p); p.Warning {
			warnings = append(warnings, p)
		} else {
			errs = append(errs, p)
		}
	}
	result := map[string]any{"ok": w != nil, "errors": errs, "warnings": warnings}
	if w == nil {
		if g.JSON {
			return cmp.Or(g.print(result, ""), errPrinted)
		}
		return errPrinted
	}
	result["path"] = c.Output
	result["counts"] = map[string]int{
		"rooms": len(w.Rooms), "nodes": len(w.Nodes), "cells": len(w.Cells),
		"spans": len(w.Spans), "portals": len(w.Portals),
		"openings": len(w.Openings), "surfaces": len(w.Surfaces), "movers": len(w.Movers), "lights": len(w.Lights),
	}
	return g.print(result, fmt.Sprintf("%s: %d rooms, %d cells, %d spans, %d portals, %d surfaces",
		cmp.Or(c.Output, c.Map), len(w.Rooms), len(w.Cells), len(w.Spans), len(w.Portals), len(w.Surfaces)))
}
