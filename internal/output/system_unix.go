//go:build unix

package output

// patiently runs a change of a file. Here no other program can be in its way.
func patiently(change func() error) error { return change() }

// checkName refuses no name here.
func checkName(string) error { return nil }
