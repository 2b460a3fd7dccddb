package queue

import (
	"cmp"
	"slices"
)

// A Run is indices that follow each other in a batch, and whose pictures are in the same textures.
// Mostly a batch is one run.
type Run struct {
	Binding      int // as in a Look
	First, Count uint32
}

// extendRuns notes that some indices have been added to a batch.
func (q *Queue) extendRuns(b Batch, binding, count int) {
	runs := q.Runs[b]
	if len(runs) > 0 && runs[len(runs)-1].Binding == binding {
		runs[len(runs)-1].Count += uint32(count)
		return
	}
	q.Runs[b] = append(runs, Run{binding, uint32(len(q.Indices[b]) - count), uint32(count)})
}

// gatherRuns makes one run of all with the same binding, in the batches whose order does not show.
func (q *Queue) gatherRuns() {
	for b := range Decals {
		if len(q.Runs[b]) <= 2 {
			continue
		}
		q.spareRuns = append(q.spareRuns[:0], q.Runs[b]...)
		q.spareIndices = append(q.spareIndices[:0], q.Indices[b]...)
		slices.SortStableFunc(q.spareRuns, func(x, y Run) int { return cmp.Compare(x.Binding, y.Binding) })
		q.Runs[b] = q.Runs[b][:0]
		q.Indices[b] = q.Indices[b][:0]
		for _, run := range q.spareRuns {
			q.Indices[b] = append(q.Indices[b], q.spareIndices[run.First:][:run.Count]...)
			q.extendRuns(b, run.Binding, int(run.Count))
		}
	}
}
