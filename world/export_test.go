package world

// Relinked returns a copy of a world that searches lists longer than few, and scans the others.
func Relinked(w *World, few int) (*World, error) {
	other := *w
	other.index = index{}
	return &other, other.link(few)
}
