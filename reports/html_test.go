package reports

import (
	"os"
	"testing"

	"re2dlab/reports/internal/pagetest"
)

func needECharts(t *testing.T) {
	t.Helper()
	if !Offline() && os.Getenv("RE2DLAB_REQUIRE_GPU") == "" {
		t.Skip(`ECharts is missing: run "make echarts"`)
	}
}

func TestReportInABrowser(t *testing.T) {
	needECharts(t)
	const title = `</script><b>"&'<!--`
	measured := firstRun(t)
	measured.Title, measured.Device, measured.Worst[0].Command, measured.Budgets["frame_ms.max"] = title, title, title, 0
	runs, base := quietMachine().alternate(6, 1.2)
	for _, r := range runs {
		r.Frames[3].DrawCalls++
	}
	html, err := judged(t, append([]*Run{measured}, runs...), base).HTML()
	if err != nil {
		t.Fatal(err)
	}
	page := pagetest.Open(t, html)
	for code, want := range map[string]string{
		`document.querySelector("h1").textContent`:             "fail 1 regression and 1 broken budget",
		`document.querySelector("h2 bdi").textContent`:         title,
		`String(document.querySelectorAll("b").length)`:        "0",
		`[...document.images].map(i => i.naturalWidth).join()`: "160",
		`const zoomed = [...document.querySelectorAll("[data-group]")].map(e => echarts.getInstanceByDom(e));
		 zoomed[0].dispatchAction({type: "dataZoom", start: 50, end: 100});
		 zoomed.map(c => c.getOption().dataZoom[0].start).join()`: "50,50,50,50,50,0,0,0,0,0",
	} {
		if got := pagetest.Eval[string](page, code); got != want {
			t.Errorf("%s\n= %q, want %q", code, got, want)
		}
	}
	pagetest.Eval[bool](page, `document.querySelector("details").open = true`)
	for _, scheme := range []string{"dark", "light"} {
		page.Scheme(scheme)
		page.Look("report-" + scheme)
		if texts := page.Unreadable(); len(texts) > 0 {
			t.Errorf("%s: unreadable: %q", scheme, texts)
		}
		// Axes and text are grey, so coloured pixels below the legend are data.
		blank := pagetest.Eval[[]string](page, `[...document.querySelectorAll(".chart")].filter(e => {
			const canvas = e.querySelector("canvas"), d = canvas.getContext("2d").getImageData(0, 36, canvas.width, canvas.height - 76).data;
			return d.filter((r, i) => i % 4 === 0 && d[i + 3] > 128 && Math.abs(r - d[i + 2]) > 60).length < 100;
		}).map(e => e.ariaLabel)`)
		if len(blank) > 0 {
			t.Errorf("%s: charts without data: %q", scheme, blank)
		}
	}
}
