package capture

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
)

// The entries that every capture has. The head comes first, which is how Is knows a capture.
const (
	headName  = "capture.json"
	worldName = "world.re2dworld"
)

// The limits, in bytes.
const (
	maxFile     = 256 << 20 // of the archive, and of each entry when it is unpacked
	maxUnpacked = 1 << 30   // of all entries
)

// fileEntryName returns the entry that holds one of the files that the head lists.
func fileEntryName(index int) string { return fmt.Sprint("files/", index) }

// Is reports whether a file starts as a capture does.
func Is(data []byte) bool {
	const nameOffset = 30 // in a zip archive's first header
	firstName := data[min(len(data), nameOffset):]
	return bytes.HasPrefix(data, []byte("PK")) && bytes.HasPrefix(firstName, []byte(headName))
}

// An entry is a file to put in the archive.
type entry struct {
	name string
	data []byte
}

func writeArchive(entries []entry) ([]byte, error) {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, e := range entries {
		w, err := writer.Create(e.name)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(e.data); err != nil {
			return nil, err
		}
	}
	if err := writer.Close(); err != nil {
		return nil, err
	}
	if out.Len() > maxFile {
		return nil, fmt.Errorf("the capture would have %d MB; the limit is %d", out.Len()>>20, maxFile>>20)
	}
	return out.Bytes(), nil
}

// An archive is the entries of a capture by name, not yet unpacked.
type archive map[string]*zip.File

// openArchive refuses an archive that would unpack to more than the limits.
func openArchive(data []byte) (archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("the capture is cut short or damaged: %w", err)
	}
	entries := archive{}
	left := uint64(maxUnpacked)
	for _, f := range reader.File {
		if f.UncompressedSize64 > min(left, maxFile) {
			const message = "the capture unpacks to more than the limits of %d MB a file and %d MB in all"
			return nil, fmt.Errorf(message, maxFile>>20, maxUnpacked>>20)
		}
		entries[f.Name] = f
		left -= f.UncompressedSize64
	}
	return entries, nil
}

func (a archive) read(name string) ([]byte, error) {
	if a[name] == nil {
		return nil, fmt.Errorf("it has no %s", name)
	}
	r, err := a[name].Open()
	if err != nil {
		return nil, err
	}
	defer r.Close() //nolint:errcheck // it only reads memory
	return io.ReadAll(r)
}
