package reports

import (
	"encoding/xml"
	"slices"
	"strings"
)

type junitSuite struct {
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Class   string      `xml:"classname,attr"`
	Name    string      `xml:"name,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
}

type junitFault struct {
	Type    DiffStatus `xml:"type,attr"`
	Message string     `xml:"message,attr"`
	Text    string     `xml:",chardata"`
}

// JUnit returns the report as JUnit XML, with one test case for each shot.
func (r *DiffReport) JUnit() ([]byte, error) {
	suite := junitSuite{Name: r.Scene, Tests: len(r.Shots), Properties: []junitProperty{{"device", r.Device}}}
	for _, d := range r.Shots {
		c := junitCase{Class: "golden." + r.Scene, Name: d.Name}
		switch {
		case d.Approvable():
			lines := []string{d.Cause, d.Figures(), r.ApproveCommand(d.Name)}
			lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
			c.Failure = &junitFault{d.Status, d.Cause, strings.Join(lines, "\n")}
			suite.Failures++
		case !d.Pass:
			c.Error = &junitFault{d.Status, d.Cause, d.Cause}
			suite.Errors++
		}
		suite.Cases = append(suite.Cases, c)
	}
	data, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}
