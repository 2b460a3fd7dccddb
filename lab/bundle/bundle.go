// Package bundle builds a scene into one program that needs no other file, and lets that program
// find its scene again. docs/shipping.md says what is packed.
//
//	result, err := bundle.Build(bundle.Options{Project: "game", Out: "mygame", Encrypt: true})
package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"re2dlab/internal/output"
	"re2dlab/internal/shell"
	"re2dlab/lab"
	"re2dlab/lab/internal/export"
	"re2dlab/lab/internal/payload"
	"re2dlab/world/convert"
	"re2dlab/world/jsonc"
)

// Options say what to build. Exactly one of Out and Relink is set.
type Options struct {
	Project string          // a folder, or any other scene that lab.Open takes but a capture
	Convert convert.Options // for a Project of another format
	Entry   string          // the script that runs first, in the project; "" is main.js
	Add     []string        // more files and folders; nothing else outside the project is packed
	Encrypt bool
	// Windowed makes a program for Windows open no console. It needs a re2dlab that has the window.
	Windowed bool

	Out    string // the program to write: a copy of the running one, and the scene
	Relink string // or a folder for a Go program that embeds the scene
	Source string // re2dlab's source tree, for Relink; "" is the one that the working folder is in
}

// A Result says what was built.
type Result struct {
	Path     string         `json:"path"`
	Size     int            `json:"size"` // of the program or, for Relink, of the payload
	Scripts  []string       `json:"scripts"`
	Files    []string       `json:"files"`
	LeftOut  []string       `json:"left_out"` // pictures, characters and sheets that nothing packed uses
	Warnings jsonc.Problems `json:"warnings"`
}

// Build starts the scene once to check it, and writes it whole or not at all. The faults of the
// scene's files come as a [jsonc.Problems].
func Build(o Options) (*Result, error) {
	if (o.Out == "") == (o.Relink == "") {
		return nil, errors.New("give either --out FILE or --relink DIR")
	}
	dir, err := filepath.Abs(cmp.Or(o.Project, "."))
	if err != nil {
		return nil, err
	}
	name := filepath.Base(dir)
	var leftOut []string
	if !isSceneFolder(dir, o.Entry) {
		if dir, err = os.MkdirTemp("", "re2dlab-build-"); err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		if leftOut, err = lab.NewScene(dir, o.Project, lab.Options{Convert: o.Convert, Add: o.Add}); err != nil {
			return nil, err
		}
		o.Add = nil
	}
	p, err := pack(dir, o)
	if err != nil {
		return nil, err
	}
	p.Name = name
	r := &Result{
		Scripts: slices.Sorted(maps.Keys(p.Scripts)), Files: append([]string{}, slices.Sorted(maps.Keys(p.Files))...),
		LeftOut:  append(append([]string{}, leftOut...), p.leftOut...),
		Warnings: append(jsonc.Problems{}, p.problems...),
	}
	if o.Relink != "" {
		data := p.Encode(o.Encrypt)
		r.Path, r.Size = o.Relink, len(data)
		err = relink(o.Relink, o.Source, data)
	} else {
		err = r.writeProgram(p, o)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Result) writeProgram(p *packer, o Options) error {
	r.Path = o.Out
	if runtime.GOOS == "windows" && !strings.EqualFold(filepath.Ext(o.Out), ".exe") {
		r.Path += ".exe"
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := export.CheckOutput(r.Path, append(p.inputs, self, o.Project)...); err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err == nil && o.Windowed && runtime.GOOS == "windows" {
		err = payload.MakeWindowed(program)
	}
	if err == nil {
		program, err = p.Attach(program, o.Encrypt)
	}
	if err != nil {
		return err
	}
	r.Size = len(program)
	return output.WriteProgram(r.Path, program, func(partial string) {
		if runtime.GOOS == "darwin" {
			r.sign(partial)
		}
	})
}

// sign gives a program the ad hoc signature without which macOS does not run it.
func (r *Result) sign(partial string) {
	codesign := exec.Command("codesign", "--force", "--sign", "-", "--identifier", filepath.Base(r.Path), partial)
	out, err := codesign.CombinedOutput()
	if err != nil {
		const format = "it could not be signed (%v), and macOS will not run it until you do: " +
			"codesign --force --sign - %s"
		cause := cmp.Or(strings.TrimSpace(string(out)), err.Error())
		r.Warnings.Warnf(jsonc.Source{File: r.Path}, format, cause, shell.Quote(r.Path))
	}
}

// Carried returns the name by which lab.Open finds the running program's own scene, or "" if it
// has none. The error says that the program's file is damaged.
func Carried() (scene string, err error) {
	p, err := payload.Carried()
	if p == nil && err == nil {
		return "", nil
	}
	self, lost := os.Executable()
	if err != nil {
		return "", fmt.Errorf("%s: %w; get a new copy, or build it again", cmp.Or(self, os.Args[0]), err)
	}
	return self, lost
}

// Link makes a payload that was written for Relink the running program's own. Call it from init.
// Its scripts are trusted as the program's own code is.
func Link(data []byte) {
	p, err := payload.Decode(data)
	payload.Carried = func() (*payload.Payload, error) { return p, err }
}
