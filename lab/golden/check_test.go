package golden

import "testing"

func TestCheckInTheBackground(t *testing.T) {
	s := copyScene(t, "testdata/scene")
	finish := func(scene string, started func(*Check)) (*Review, error) {
		woken := make(chan struct{})
		c, err := Start(scene, Options{}, func() { woken <- struct{}{} })
		must(t, err)
		for started(c); ; {
			<-woken
			if r, err := c.Result(); r != nil || err != nil {
				must(t, c.Close())
				return r, err
			}
		}
	}
	r, err := finish(s.dir, func(*Check) {})
	must(t, err)
	must(t, r.Approve(r.Entries()...))
	if report := s.review(Options{}).Report(); !report.Pass {
		t.Errorf("after approving what the background found, a check says %s", report.Summary())
	}

	r, err = finish(s.dir, (*Check).Stop)
	must(t, err)
	if done, _ := r.Progress(); done != 0 || r.Report().Pass {
		t.Errorf("a check that was stopped at once has judged %d shots; it passes: %v", done, r.Report().Pass)
	}
	_, err = finish(s.path("nowhere"), func(*Check) {})
	wantError(t, err, "there is no folder")
}
