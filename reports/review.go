package reports

import (
	"bytes"
	"embed"
	"encoding/base64"
	"html/template"
	"image"
	"image/png"
	"slices"

	"re2dlab/internal/shell"
)

//go:embed review.html framediff.html review.css review.js
var reviewFiles embed.FS

// A reviewGroup is the failing shots that share a cause.
type reviewGroup struct {
	Key        string
	Shots      []*Diff
	Approvable bool
}

// Page returns the review page: one HTML file that needs no network.
func (r *DiffReport) Page() ([]byte, error) {
	data := struct {
		*DiffReport
		Groups     []reviewGroup // in the order of their worst shots
		Passed     []*Diff
		Approvable bool
	}{DiffReport: r}
	for _, d := range r.Shots {
		if d.Pass {
			data.Passed = append(data.Passed, d)
			continue
		}
		i := slices.IndexFunc(data.Groups, func(g reviewGroup) bool { return g.Key == d.CauseKey })
		if i < 0 {
			i = len(data.Groups)
			data.Groups = append(data.Groups, reviewGroup{Key: d.CauseKey})
		}
		group := &data.Groups[i]
		group.Shots = append(group.Shots, d)
		if d.Approvable() {
			group.Approvable = true
			data.Approvable = true
		}
	}
	return reviewPage("review.html", data)
}

// reviewPage fills one of the templates that show two pictures against each other.
func reviewPage(name string, data any) ([]byte, error) {
	page, err := template.New(name).Funcs(template.FuncMap{
		"png": pictureURL, "word": shell.Quote,
		"style": func() (template.CSS, error) {
			text, err := reviewFiles.ReadFile("review.css")
			return template.CSS(text), err
		},
		"script": func() (template.JS, error) {
			text, err := reviewFiles.ReadFile("review.js")
			return template.JS(text), err
		},
	}).ParseFS(reviewFiles, "*.html")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = page.Execute(&html, data)
	return html.Bytes(), err
}

func pictureURL(picture image.Image) (template.URL, error) {
	var data bytes.Buffer
	err := png.Encode(&data, picture)
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(data.Bytes())), err
}
