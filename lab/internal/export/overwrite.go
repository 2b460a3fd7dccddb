package export

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/lab/internal/files"
	"re2dlab/lab/internal/mention"
)

// CheckOutput refuses the name of an output that would replace one of its inputs, or a source file
// of the scene that it lies in, or that a link in that scene leads elsewhere.
func CheckOutput(name string, inputs ...string) error {
	if name == "" {
		return nil
	}
	if err := output.CheckNotAmong(name, inputs...); err != nil {
		return err
	}
	abs, err := filepath.Abs(name)
	if err != nil {
		return err
	}
	if dir := sceneAbove(abs); dir != "" {
		if err := output.CheckStaysIn(dir, name); err != nil {
			return err
		}
	}
	target := output.RealPath(name)
	dir := sceneAbove(target)
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() || dir == "" {
		return nil
	}
	inner, _ := filepath.Rel(dir, target) // it lies below
	if isSource(files.Folder{Dir: dir}, filepath.ToSlash(inner)) {
		return fmt.Errorf("%s is a source file of the scene %s; give the output another name", name, dir)
	}
	return nil
}

// sceneAbove returns the nearest scene folder above an absolute path, or "".
func sceneAbove(name string) string {
	for dir := filepath.Dir(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folder := files.Folder{Dir: dir}
		if folder.Check("main.js") == nil || folder.Check("project.json") == nil {
			return dir
		}
	}
	return ""
}

// isSource tells a scene's own files from the results that people keep among them.
func isSource(folder files.Folder, name string) bool {
	top, _, _ := strings.Cut(name, "/")
	switch {
	case extension(name) == ".re2dworld":
		return false // it is made from a map
	case top == "golden" || top == "assets" || name == "project.json":
		return true
	case !isPicture(name) && KindOf(folder, name) != Other:
		return true
	}
	all, _ := folder.List(".", Searched) // what cannot be listed names nothing
	mentions := mentionsIn(folder, all, name)
	if mentions.File(name) {
		return true
	}
	// A picture among those in use is art too, such as one that is not in use yet.
	isArtBeside := func(other string) bool {
		return path.Dir(other) == path.Dir(name) && isPicture(other) && mentions.File(other)
	}
	return isPicture(name) && path.Dir(name) != "." && slices.ContainsFunc(all, isArtBeside)
}

// Searched reports whether to look for a scene's files under a name. It leaves out hidden files,
// goldens and what tools make.
func Searched(name string, isDir bool) bool {
	base := path.Base(name)
	madeByTools := isDir && slices.Contains([]string{"build", "golden", "node_modules"}, base)
	return !madeByTools && !strings.HasPrefix(base, ".")
}

// mentionsIn reads what some files name, but for one of them.
func mentionsIn(folder files.Folder, names []string, except string) *mention.Set {
	var mentions mention.Set
	var others []string
	for _, name := range names {
		if name == except || isPicture(name) {
			continue
		}
		switch KindOf(folder, name) {
		case Script:
			mentions.AddScript(name, contentOf(folder, name))
		case Other:
			others = append(others, name)
		default:
			mentions.AddData(name, contentOf(folder, name))
		}
	}
	// Such as a map's file of materials, or its tileset.
	for _, name := range others {
		if mentions.File(name) {
			mentions.AddData(name, contentOf(folder, name))
		}
	}
	return &mentions
}

func contentOf(folder files.Folder, name string) []byte {
	content, _ := folder.ReadFile(name) // what cannot be read names nothing
	return content
}
