package main

import (
	"fmt"
	"os"
	"runtime"

	"re2dlab/lab/bundle"
	"re2dlab/world/convert"
)

type buildCommand struct {
	Project   string   `default:"." placeholder:"DIR" help:"The scene's folder, or any other SCENE. Default: the working folder."`
	Entry     string   `placeholder:"FILE.js" help:"The script that runs first. Default: main.js."`
	Out       string   `short:"o" xor:"output" placeholder:"FILE" help:"The program to write."`
	Relink    string   `xor:"output" placeholder:"DIR" help:"Write a Go program that embeds the scene instead, to build and sign yourself."`
	Source    string   `placeholder:"DIR" help:"With --relink: re2dlab's source tree. Default: the one that the working folder is in."`
	Add       []string `sep:"none" placeholder:"PATH" help:"Pack this file or folder too. Nothing else outside the project is packed."`
	Encrypt   bool     `xor:"cipher" help:"Encrypt the scene, which hides it and does not protect it. The default, except on macOS."`
	NoEncrypt bool     `xor:"cipher" help:"Do not encrypt the scene."`
}

func (c *buildCommand) Run(g *globals) error {
	encrypt := c.Encrypt || !c.NoEncrypt && runtime.GOOS != "darwin"
	r, err := bundle.Build(bundle.Options{
		Project: c.Project, Convert: convert.Options(g.convertFlags), Entry: c.Entry, Add: c.Add, Encrypt: encrypt,
		Out: c.Out, Relink: c.Relink, Source: c.Source, Windowed: hasWindow,
	})
	if err != nil {
		return err
	}
	for _, warning := range r.Warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	text := fmt.Sprintf("%s: %.1f MB, %s; scripts: %d, other files: %d", r.Path, float64(r.Size)/(1<<20),
		map[bool]string{true: "encrypted", false: "not encrypted"}[encrypt], len(r.Scripts), len(r.Files))
	text += listFiles("Left out, as nothing packed uses them (--add packs one):", r.LeftOut)
	if c.Relink != "" {
		text += "\nRun \"go build\" in that folder to make the program."
	} else if !hasWindow {
		fmt.Fprintln(os.Stderr, "warning: this re2dlab was built without cgo, so the program has no window either")
	}
	return g.print(struct {
		OK        bool `json:"ok"`
		Encrypted bool `json:"encrypted"`
		*bundle.Result
	}{true, encrypt, r}, text)
}
