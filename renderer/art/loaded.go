package art

// Loaded returns a number that grows whenever anything is loaded, so that a copy can be told from a stale one.
func (l *Library) Loaded() int { return l.Count() + len(l.sheets) }
