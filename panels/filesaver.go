//go:build cgo

package panels

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"time"

	"re2dlab/internal/output"
	"re2dlab/lab/logbook"
)

// A fileSaver writes screenshots, captures and profiles into the working folder.
type fileSaver struct {
	*openScene
	status  *statusMessage
	outside *outsideDialog
}

func (f *fileSaver) saveScreenshot(picture *image.RGBA, err error) {
	if f.status.report(err) {
		f.save(f.lab.View.String(), ".png", func(name string) error { return output.WritePNG(name, picture) })
	}
}

// save has a new file written in the working folder, and says where.
func (f *fileSaver) save(what, extension string, write func(name string) error) {
	stamp := strings.Replace(time.Now().Format("20060102-150405.000"), ".", "-", 1)
	name, err := filepath.Abs(fmt.Sprintf("re2dlab-%s-%s%s", what, stamp, extension))
	if !f.status.report(err) {
		return
	}
	err = write(name)
	if f.outside.ask(err, func() { f.save(what, extension, write) }) {
		return
	}
	if f.status.report(err) {
		f.lab.Log.Printf(logbook.Info, "saved %s", name)
		f.status.notify("Saved " + name)
	}
}
