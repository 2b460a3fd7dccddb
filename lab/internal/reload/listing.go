package reload

import (
	"slices"
	"time"

	"re2dlab/shaders"
)

// listingInterval is how often views/ and effects/ are looked at.
const listingInterval = 250 * time.Millisecond

// A folderListing notices new files among the user's views and effects. The watcher follows only
// files that have been asked for.
type folderListing struct {
	files  []string
	looked time.Time
}

func (l *folderListing) due() bool { return time.Since(l.looked) >= listingInterval }

// hurry makes the next look due.
func (l *folderListing) hurry() { l.looked = time.Time{} }

// changed looks at a folder, and reports whether it has other files than at the last look.
func (l *folderListing) changed(folder shaders.Folder) bool {
	before := l.files
	l.files = folder.OwnFiles()
	l.looked = time.Now()
	return !slices.Equal(before, l.files)
}
