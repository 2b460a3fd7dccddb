package art

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"re2dlab/internal/picture"
	"re2dlab/world"
)

// A pictureSource is what has been read for one picture.
type pictureSource struct {
	pixels int // 0 if decode is going to fail
	// decode reads no file, and so gives the same result every time.
	decode func() (*image.NRGBA, error)
}

// isPaged reports whether a picture's name is that of a sheet, and so stands for all of its pages.
func isPaged(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

func (l *Library) readPicture(name string) (pictureSource, error) {
	data, err := l.read(name)
	if err != nil {
		return pictureSource{}, err
	}
	if isPaged(name) {
		if sheet, _ := world.DecodeSheet(name, data); sheet != nil {
			return l.readPages(sheet)
		}
	}
	pixels, _ := picture.Pixels(data)
	return pictureSource{pixels, func() (*image.NRGBA, error) { return picture.Decode(data) }}, nil
}

func (l *Library) readPages(sheet *world.Sheet) (pictureSource, error) {
	if len(sheet.Pages) == 1 {
		return pictureSource{}, fmt.Errorf("this is a sheet, whose picture is %s", sheet.Picture)
	}
	files := make([][]byte, len(sheet.Pages))
	for i, page := range sheet.Pages {
		var err error
		files[i], err = l.read(page.Picture)
		if err != nil {
			return pictureSource{}, fmt.Errorf("%s: %w", page.Picture, err)
		}
	}
	join := func() (*image.NRGBA, error) { return joinPages(sheet, files) }
	return pictureSource{sheet.Size.X * sheet.Size.Y, join}, nil
}

func joinPages(sheet *world.Sheet, files [][]byte) (*image.NRGBA, error) {
	all := image.NewNRGBA(image.Rectangle{Max: sheet.Size})
	for i, page := range sheet.Pages {
		texels, err := picture.Decode(files[i])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", page.Picture, err)
		}
		size := texels.Rect.Size()
		if size != page.Area.Size() {
			const message = "%s is %dx%d, but the sheet says %dx%d"
			return nil, fmt.Errorf(message, page.Picture, size.X, size.Y, page.Area.Dx(), page.Area.Dy())
		}
		for y := range size.Y {
			copy(all.Pix[all.PixOffset(page.Area.Min.X, page.Area.Min.Y+y):], texels.Pix[y*texels.Stride:][:4*size.X])
		}
	}
	return all, nil
}

// hasChangedPage reports whether a picture was put together from one of some files.
func (l *Library) hasChangedPage(name string, changed map[string]bool) bool {
	sheet := l.sheets[name]
	return sheet != nil && slices.ContainsFunc(sheet.Files(), func(page string) bool { return changed[page] })
}
