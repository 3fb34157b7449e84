package language

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"text/template"

	"github.com/overland/overland/internal/judge"
	"github.com/overland/overland/internal/stress/sandbox"
)

//go:embed drivers
var drivers embed.FS

// prepare saves the source under that name and, for a class, the driver that reads its arguments
// and prints its result. It returns the file that the program starts in.
func (j *job) prepare(name, driver string) (string, error) {
	if err := j.write(name, j.source); err != nil || !j.isClass {
		return name, err
	}
	var arguments []string
	for _, line := range j.problem.Lines {
		if line[0] == judge.Map {
			arguments = append(arguments, string(j.problem.Layout))
		} else {
			arguments = append(arguments, "number")
		}
	}
	takesLists := regexp.MustCompile(j.problem.Function + `\s*\(\s*List<`).Match(j.source) // in Java, a problem may have either
	var text bytes.Buffer
	err := template.Must(template.ParseFS(drivers, "drivers/"+driver+".tmpl")).
		Execute(&text, map[string]any{"Source": name, "Function": j.problem.Function, "Arguments": arguments, "Lists": takesLists})
	return driver, cmp.Or(err, j.write(driver, text.Bytes()))
}

// name is what the source is called in the job's folder: its own name, if no tool can take that for an option or a module.
func (j *job) name() string {
	if name := filepath.Base(j.path); regexp.MustCompile(`^\w[\w-]*\.[a-z]+$`).MatchString(name) && !strings.HasPrefix(name, "overland_") {
		return name
	}
	return "main" + strings.ToLower(filepath.Ext(j.path))
}

func (j *job) buildC() ([]string, error) { return j.buildNative("-std=gnu11") }

func (j *job) buildCPP() ([]string, error) {
	command, err := j.buildNative("-std=gnu++17")
	if err != nil { // C++20 adds names that older solutions use, so it comes second
		if command, newerErr := j.buildNative("-std=gnu++20"); newerErr == nil {
			return command, nil
		}
	}
	return command, err
}

func (j *job) buildNative(standard string) ([]string, error) {
	main, err := j.prepare(j.name(), "overland_driver.cpp")
	beside, absErr := filepath.Abs(filepath.Dir(j.path))
	if err := cmp.Or(err, absErr); err != nil {
		return nil, err
	}
	args := []string{standard, "-O2", "-w", "-DONLINE_JUDGE", "-iquote", beside, "-o", j.binary(), main, "-lm"}
	if runtime.GOOS == "windows" {
		args = append(args, fmt.Sprint("-Wl,--stack,", sandbox.Stack))
	}
	return []string{j.binary()}, j.compile(args...)
}

func (j *job) buildRust() ([]string, error) {
	main, err := j.prepare(j.name(), "")
	if err != nil {
		return nil, err
	}
	return []string{j.binary()}, j.compile("--edition=2021", "-O", "-A", "warnings", "--crate-name=solution", "-o", j.binary(), main)
}

var (
	goPackage = regexp.MustCompile(`(?m)^package \w+`)
	goMain    = regexp.MustCompile(`(?m)^func main\(`)
	// goImplied are the packages that LeetCode imports for a solution.
	goImplied = []string{"bytes", "cmp", "container/heap", "container/list", "fmt", "maps", "math", "math/bits", "slices", "sort", "strconv", "strings", "unicode"}
)

func (j *job) buildGo() ([]string, error) {
	files := []string{"main.go"} // a name such as a_test.go means something to go build
	if j.isClass {
		header := "package main;"
		for _, implied := range goImplied {
			used := regexp.MustCompile(`\b` + path.Base(implied) + `\.[A-Z]`).Match(comments.ReplaceAll(j.source, nil))
			if used && !bytes.Contains(j.source, []byte(`"`+implied+`"`)) {
				header += fmt.Sprintf("import %q;", implied)
			}
		}
		j.source = append([]byte(header), goMain.ReplaceAll(goPackage.ReplaceAll(j.source, nil), []byte("func _("))...)
		files = append(files, "overland_driver.go")
	}
	if _, err := j.prepare(files[0], "overland_driver.go"); err != nil {
		return nil, err
	}
	return []string{j.binary()}, j.compile(append([]string{"build", "-o", j.binary()}, files...)...)
}

var (
	javaPublicClass = regexp.MustCompile(`(?m)^\s?public\s+(?:final\s+)?class\s+(\w+)`)
	javaPackage     = regexp.MustCompile(`(?m)^\s*package\s+[\w.]+\s*;`)
)

func (j *job) buildJava() ([]string, error) {
	name := "Main.java"
	if public := javaPublicClass.FindSubmatch(comments.ReplaceAll(j.source, nil)); public != nil {
		name = string(public[1]) + ".java"
	}
	j.source = javaPackage.ReplaceAll(j.source, nil)
	if j.isClass {
		j.source = append([]byte("import java.util.*; import java.util.function.*; import java.util.stream.*; "), j.source...)
	}
	main, err := j.prepare(name, "OverlandDriver.java")
	if err == nil {
		err = j.compile(slices.Compact([]string{"-encoding", "UTF-8", "-nowarn", "-d", ".", name, main})...)
	}
	java := filepath.Join(filepath.Dir(j.tool), "java") // another one may be too old for these classes
	return []string{java, fmt.Sprint("-Xss", sandbox.Stack), "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", "-cp", j.dir, j.mainClass(main)}, err
}

// mainClass returns a compiled class that has a main method: that of the file if it has one.
func (j *job) mainClass(file string) string {
	classes, _ := fs.Glob(os.DirFS(j.dir), "*.class")
	own := strings.TrimSuffix(file, ".java")
	for _, class := range append([]string{own + ".class"}, classes...) {
		code, _ := os.ReadFile(filepath.Join(j.dir, class))
		if bytes.Contains(code, []byte("\x00\x04main")) && bytes.Contains(code, []byte("([Ljava/lang/String;)V")) {
			return strings.TrimSuffix(class, ".class")
		}
	}
	return own
}

func (j *job) buildJavaScript() ([]string, error) {
	main, err := j.prepare(j.name(), "overland_driver.cjs")
	if err != nil {
		return nil, err
	}
	command := []string{j.tool, main}
	if runtime.GOOS == "linux" { // elsewhere node would overrun the stack that it really has
		command = []string{j.tool, fmt.Sprint("--stack-size=", sandbox.Stack>>10/2), main}
	}
	return command, j.compile("--check", j.name())
}

func (j *job) buildPython() ([]string, error) {
	const name = "solution.py" // one such as queue.py would hide a module
	main, err := j.prepare(name, "overland_driver.py")
	if err != nil {
		return nil, err
	}
	// The command may be a version manager's script, which takes longer to start than Python itself.
	if interpreter, err := exec.CommandContext(j.ctx, j.tool, "-I", "-c", "import sys; print(sys.executable)").Output(); err == nil {
		j.tool = cmp.Or(strings.TrimSpace(string(interpreter)), j.tool)
	}
	return []string{j.tool, main}, j.compile("-m", "py_compile", name)
}
