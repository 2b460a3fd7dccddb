package reports

import (
	"fmt"
	"strings"
)

// markdownText keeps outside text from being read as Markdown, HTML, a link or a mention.
var markdownText = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", " ", "\r", " ",
	"@", "@&#8203;", "#", "\\#&#8203;", "://", ":&#8203;//",
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
).Replace

// Markdown returns a summary for a pull request.
func (r *Report) Markdown() []byte {
	var text strings.Builder
	row := func(cells ...string) {
		for _, cell := range cells {
			text.WriteString("| " + markdownText(cell) + " ")
		}
		text.WriteString("|\n")
	}
	fmt.Fprintf(&text, "## Performance: %s\n\n", r.Headline)
	row("Scene", "Verdict", "Typical frame", "p95", "Change")
	text.WriteString("|---|---|--:|--:|---|\n")
	for _, s := range r.Results {
		change := "no base"
		if s.base != nil {
			c := s.judged().Percent
			change = fmt.Sprintf("%s (%s)", signed(c.Value), c.between())
		}
		typical, p95 := number(median(s.run.typical(frameTime))), number(s.run.Summary["frame_ms"].P95)
		row(fmt.Sprintf("%s, %dx%d", s.name(), s.Width, s.Height), s.label(), typical+" ms", p95+" ms", change)
	}
	for _, w := range r.Warnings {
		fmt.Fprintf(&text, "\n> Warning: %s\n", markdownText(w))
	}
	for _, s := range r.Results {
		fmt.Fprintf(&text, "\n### %s\n\n%s\n", markdownText(s.name()), markdownText(s.Reason))
		if note := s.variantNote(); note != "" {
			fmt.Fprintf(&text, "\n%s\n", markdownText(note))
		}
		for _, b := range s.broken() {
			fmt.Fprintf(&text, "\n**%s.**\n", markdownText(b.String()))
		}
		for _, w := range s.Warnings {
			fmt.Fprintf(&text, "\n> Warning: %s\n", markdownText(w))
		}
		if s.base == nil {
			continue
		}
		fmt.Fprintf(&text, "\n<details><summary>Times, and %s</summary>\n\n", counted(len(s.Counts), "changed count"))
		row("Time", "Base, ms", "New, ms", "Change", "Interval", "Significance")
		text.WriteString("|---|--:|--:|--:|---|---|\n")
		for _, c := range s.Times {
			from, to := number(c.Base.Value), number(c.New.Value)
			row(c.Name, from, to, signed(c.Percent.Value), c.Percent.between(), "p "+pValue(c.P))
		}
		if len(s.Counts) > 0 {
			text.WriteString("\n| Count | Base | New | Frames that differ |\n|---|--:|--:|--:|\n")
		}
		for _, c := range s.Counts {
			row(c.Name, number(c.Base), number(c.New), fmt.Sprint(c.Frames))
		}
		fmt.Fprintf(&text, "\n%s\n\n</details>\n", markdownText(s.method()))
	}
	return []byte(text.String())
}
