// Package cache keeps results that can be made again in the user's cache folder.
package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"re2dlab/internal/output"
)

// MostBytes is how much each kind of result may take. The oldest make room.
const MostBytes = 512 << 20

// File returns where a result of some kind is kept. key is all that the result depends on.
func File(kind string, key []byte) (string, error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(key)
	return filepath.Join(dir, "re2dlab", kind, hex.EncodeToString(sum[:16])), nil
}

// Write stores a result in the file that File has named.
func Write(file string, data []byte) error {
	prune(filepath.Dir(file))
	return output.Write(file, data)
}

// prune removes the oldest entries past MostBytes. Another instance may be doing the same.
func prune(dir string) {
	entries, _ := os.ReadDir(dir)
	var infos []fs.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	const leastCharge = 1 << 20 // bounds the number of entries too
	var size int64
	for _, info := range infos {
		size += max(info.Size(), leastCharge)
		if size > MostBytes {
			os.RemoveAll(filepath.Join(dir, info.Name()))
		}
	}
}
