package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// browser drives headless Chromium through ChromeDriver's WebDriver protocol.
type browser struct {
	t       *testing.T
	session string // URL
}

type object = map[string]any

func startBrowser(t *testing.T) *browser {
	t.Helper()
	for _, program := range []string{"chromium", "chromedriver"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("%s is not installed", program)
		}
	}
	driver := exec.Command("chromedriver", "--port=0")
	output, err := driver.StdoutPipe()
	if err == nil {
		err = driver.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		driver.Process.Kill()
		driver.Wait()
	})
	b := &browser{t: t}
	started := regexp.MustCompile(`started successfully on port (\d+)`)
	for lines := bufio.NewScanner(output); b.session == "" && lines.Scan(); {
		if match := started.FindStringSubmatch(lines.Text()); match != nil {
			b.session = "http://127.0.0.1:" + match[1] + "/session"
		}
	}
	if b.session == "" {
		t.Fatal("chromedriver did not start")
	}
	go io.Copy(io.Discard, output)

	flags := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--window-size=1200,2100",
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium does not start as root without it
	}
	chromium, _ := exec.LookPath("chromium")
	session := b.send("POST", "", object{"capabilities": object{"alwaysMatch": object{
		"goog:chromeOptions": object{"binary": chromium, "args": flags},
		"goog:loggingPrefs":  object{"browser": "WARNING"},
	}}})
	b.session += "/" + session.(object)["sessionId"].(string)
	t.Cleanup(func() { b.send("DELETE", "", object{}) })
	return b
}

func (b *browser) send(method, path string, body object) any {
	b.t.Helper()
	encoded, err := json.Marshal(body)
	if err != nil {
		b.t.Fatal(err)
	}
	request, err := http.NewRequest(method, b.session+path, bytes.NewReader(encoded))
	if err != nil {
		b.t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer response.Body.Close()
	var reply struct{ Value any }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		b.t.Fatalf("%s: %v %v", path, reply.Value, err)
	}
	return reply.Value
}

// open shows a report from a file, as its reader would.
func (b *browser) open(c *Collector, run Run) {
	b.t.Helper()
	var page bytes.Buffer
	if err := c.WritePage(&page, run); err != nil {
		b.t.Fatal(err)
	}
	path := filepath.Join(b.t.TempDir(), "report.html")
	if err := os.WriteFile(path, page.Bytes(), 0o644); err != nil {
		b.t.Fatal(err)
	}
	b.send("POST", "/url", object{"url": "file://" + path})
}

func (b *browser) evaluate(expression string) any {
	b.t.Helper()
	return b.send("POST", "/execute/sync", object{"script": "const $ = (s) => document.querySelector(s); return " + expression, "args": []any{}})
}

// expect checks a JavaScript expression, in which $ finds an element. Numbers are float64.
func (b *browser) expect(expression string, want any) {
	b.t.Helper()
	if got := b.evaluate(expression); got != want {
		b.t.Errorf("%s is %v, want %v", expression, got, want)
	}
}

// expectQuietConsole fails on a script error or a blocked request.
func (b *browser) expectQuietConsole() {
	b.t.Helper()
	for _, entry := range b.send("POST", "/se/log", object{"type": "browser"}).([]any) {
		b.t.Errorf("console: %v", entry)
	}
}

func (b *browser) find(selector string) object {
	b.t.Helper()
	return b.send("POST", "/element", object{"using": "css selector", "value": selector}).(object)
}

func (b *browser) act(selector, action string, body object) {
	b.t.Helper()
	const elementKey = "element-6066-11e4-a52e-4f735466cecf" // fixed by the WebDriver standard
	b.send("POST", "/element/"+b.find(selector)[elementKey].(string)+"/"+action, body)
}

func (b *browser) click(selector string) {
	b.t.Helper()
	b.act(selector, "click", object{})
}

// retype replaces the text of a field and presses Enter.
func (b *browser) retype(selector, text string) {
	b.t.Helper()
	const selectAll, backspace, enter = "\ue009a\ue000", "\ue003", "\ue007"
	b.act(selector, "value", object{"text": selectAll + backspace + text + enter})
}

// drag presses the mouse at an offset from an element's centre, moves it right and lets go.
func (b *browser) drag(selector string, x, y, distance int) {
	b.t.Helper()
	b.send("POST", "/actions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "origin": b.find(selector), "x": x, "y": y},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerMove", "origin": "pointer", "x": distance, "y": 0},
		{"type": "pointerUp", "button": 0},
	}}}})
}

func (b *browser) scroll(selector string, distance int) {
	b.t.Helper()
	b.send("POST", "/actions", object{"actions": []object{{"type": "wheel", "id": "wheel", "actions": []object{
		{"type": "scroll", "origin": b.find(selector), "x": 0, "y": 0, "deltaX": 0, "deltaY": distance},
	}}}})
}
