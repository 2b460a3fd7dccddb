package pack

import (
	"archive/zip"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
)

func isZIP(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

func is7z(data []byte) bool { return bytes.HasPrefix(data, []byte("7z\xbc\xaf")) }

// An archive is a tree in a ZIP file.
type archive struct {
	files   map[string]*zip.File
	folders map[string][]string
	ignored []string // names that lead out of it
}

// readArchive reads the directory of a ZIP file, and refuses one that claims more than the limits.
// Package zip holds each file to the size that is claimed for it.
func readArchive(data []byte, b *budget) (*archive, error) {
	const bzip2Method = 12
	// Counting the directory's signatures refuses millions of entries before memory is taken for them.
	if err := b.add(bytes.Count(data, []byte("PK\x01\x02")), 0); err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("the archive is truncated or damaged: %w", err)
	}
	reader.RegisterDecompressor(bzip2Method, func(r io.Reader) io.ReadCloser {
		return io.NopCloser(bzip2.NewReader(r))
	})
	a := &archive{files: map[string]*zip.File{}, folders: map[string][]string{}}
	for _, file := range reader.File {
		name := strings.ReplaceAll(file.Name, `\`, "/")
		if isFolder(name) {
			continue
		}
		name = path.Clean(strings.ToValidUTF8(name, "?"))
		switch {
		case file.UncompressedSize64 > maxFileBytes:
			return nil, pastLimit("%.200q unpacks to more than the limit of %d MB", name, maxFileBytes>>20)
		case strings.Count(name, "/") > maxDepth:
			return nil, pastLimit("%.80q… lies in folders more than the limit of %d deep", name, maxDepth)
		case !fs.ValidPath(name) || name == ".":
			a.ignored = append(a.ignored, file.Name)
			continue
		}
		if err := b.add(0, int(file.UncompressedSize64)); err != nil {
			return nil, err
		}
		a.add(name, file)
	}
	return a, nil
}

func (a *archive) add(name string, file *zip.File) {
	_, repeated := a.files[name]
	a.files[name] = file
	if repeated {
		return
	}
	for suffix := ""; name != "."; suffix = "/" {
		dir := path.Dir(name)
		_, known := a.folders[dir]
		a.folders[dir] = append(a.folders[dir], path.Base(name)+suffix)
		if known {
			return
		}
		name = dir
	}
}

func (a *archive) list(dir string) ([]string, error) { return a.folders[dir], nil }

func (a *archive) read(name string) ([]byte, error) {
	const encrypted = 1
	file := a.files[name]
	if file.Flags&encrypted != 0 {
		return nil, errors.New("it is encrypted")
	}
	reader, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("it is compressed by method %d, which cannot be read; use Deflate", file.Method)
	}
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(reader)
	return data, errors.Join(err, reader.Close())
}
