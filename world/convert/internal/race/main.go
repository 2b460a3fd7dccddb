//go:build linux

// Race times "re2dlab import" on the geometry of Freedoom's MAP12 against "zdbsp -g", and against
// ten times that map. It exits with 1 when a budget is passed.
//
//	go run ./world/convert/internal/race bin/re2dlab
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const freedoom = "/usr/share/games/doom/freedoom2.wad"

const runs = 7

// A cost is CPU seconds, seconds by the clock, and megabytes at the peak.
type cost [3]float64

const cpu, clock, memory = 0, 1, 2

func main() {
	log.SetFlags(0)
	var err error
	switch {
	case len(os.Args) == 3 && os.Args[1] == "--write":
		err = writeMaps(os.Args[2])
	case len(os.Args) == 2:
		err = race(os.Args[1])
	default:
		log.Fatal("usage: race PATH-TO-RE2DLAB")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func race(program string) error {
	dir, err := os.MkdirTemp("", "re2dlab-race")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// A child's peak memory starts at its parent's, so this process must never hold the maps.
	if _, err := measure(os.Args[0], "--write", dir); err != nil {
		return err
	}
	in := func(name string) string { return filepath.Join(dir, name) }
	imports := func(wad string) []string { return []string{program, "import", wad, "--map", "MAP12", "-o", in("out")} }
	rows := []struct {
		name    string
		command []string
		costs   []cost
	}{
		{name: "zdbsp -g", command: []string{"zdbsp", "-g", "-o", in("out"), in("binary.wad")}},
		{name: "import, geometry", command: imports(in("binary.wad"))},
		{name: "import, geometry as UDMF", command: imports(in("1.wad"))},
		{name: "import, ten times that", command: imports(in("10.wad"))},
		{name: "import with all its art", command: imports(freedoom)},
	}
	for range runs {
		for i := range rows {
			c, err := measure(rows[i].command...)
			rows[i].costs = append(rows[i].costs, c)
			if err == nil {
				err = os.RemoveAll(in("out"))
			}
			if err != nil {
				return err
			}
		}
	}
	fmt.Printf("%-36s %8s %8s %8s\n", fmt.Sprint("MAP12, median of ", runs), "CPU s", "clock s", "MB")
	medians := make([]cost, len(rows))
	for i, row := range rows {
		medians[i] = median(row.costs)
		fmt.Printf("%-36s %8.2f %8.2f %8.0f\n", row.name, medians[i][cpu], medians[i][clock], medians[i][memory])
	}
	return judge(medians[0], medians[1], medians[2], medians[3])
}

func judge(zdbsp, binary, one, ten cost) (err error) {
	fmt.Println()
	for _, b := range []struct {
		name        string
		value, most float64
	}{
		{"CPU time over zdbsp's", binary[cpu] / zdbsp[cpu], 3},
		{"megabytes", binary[memory], 500},
		{"CPU time of ten maps over one's", ten[cpu] / one[cpu], 15},
		{"memory of ten maps over one's", ten[memory] / one[memory], 15},
	} {
		if fmt.Printf("%-36s %8.1f  at most %v\n", b.name, b.value, b.most); b.value > b.most {
			err = fmt.Errorf("over budget: %s", b.name)
		}
	}
	return err
}

func measure(command ...string) (cost, error) {
	cmd, start := exec.Command(command[0], command[1:]...), time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		return cost{}, fmt.Errorf("%v: %w\n%s", command, err, out)
	}
	state := cmd.ProcessState
	kilobytes := float64(state.SysUsage().(*syscall.Rusage).Maxrss)
	busy := state.UserTime() + state.SystemTime()
	return cost{busy.Seconds(), time.Since(start).Seconds(), math.Ceil(kilobytes / 1024)}, nil
}

func median(costs []cost) (middle cost) {
	for i := range middle {
		var values []float64
		for _, c := range costs {
			values = append(values, c[i])
		}
		slices.Sort(values)
		middle[i] = values[len(values)/2]
	}
	return middle
}
