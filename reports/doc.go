// Package reports owns the results of benchmarks and of golden checks, and the files made of them.
// It draws nothing on a GPU, and its pages are single HTML files that work offline.
//
//	run, err := reports.ReadRun("run.json")
//	report, err := reports.New([]*reports.Run{run}, nil, reports.DefaultThreshold)
//	page, err := report.HTML()
package reports
