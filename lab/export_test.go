package lab

// CapHistory lowers the memory that history may use.
func CapHistory(l *Lab, bytes int) { l.history.cap = bytes }

// Watches returns how many folders the system watches for a lab.
func Watches(l *Lab) int { return l.watcher.Watches() }
