package browser

import (
	"net/url"
	"strings"
)

func saveAndReopen(v visit) {
	saved := map[string]string{}
	save := func() {
		path := v.save()
		v.commandAgrees(path)
		saved[path] = v.answer()
	}
	for _, title := range v.examples() {
		v.Choose("#examples", title)
		save()
	}
	v.Choose("#examples", "A unit's movement range")
	v.drag(6, 4, 1, 6)
	v.drag(15, 4, 13, 4)
	v.Sees("#answer", "No route")
	save()
	v.Click("#remedy")
	v.Sees("#answer", "from 1,6 to 13,4")
	save()
	for path, answer := range saved {
		v.Choose("#examples", "Break through a maze")
		v.Click("#clear")
		v.Give("#open-file", path)
		v.Until(`$("#answer").innerText === %q && $("#note").innerText`, answer)
	}
}

func exportMapAndRules(v visit) {
	v.Choose("#examples", "A drone and its chargers")
	v.drag(17, 7, 13, 1)
	v.Fill("#budget-0", "3")
	v.Sees("#answer", "No route")
	v.Click("#remedy")
	v.Sees("#answer", "Cost")
	answer := v.answer()
	v.Choose("#export", "Map")
	mapPath := v.Downloaded("map.txt")
	v.Choose("#export", "Rules")
	rulesPath := v.Downloaded("rules.toml")
	v.commandAgrees(mapPath, "--rules", rulesPath)
	if rules := read(v.t, rulesPath); !strings.HasPrefix(rules, "# Each move") {
		v.t.Errorf("the comments are gone:\n%s", rules)
	}
	v.Choose("#export", "Picture")
	if picture := read(v.t, v.Downloaded("route.svg")); !strings.Contains(picture, v.Text("#headline")) {
		v.t.Errorf("the picture is %.300s", picture)
	}

	// A plain map cannot say that the start is on a road.
	v.Choose("#examples", "One field leads every unit")
	v.drag(6, 4, 1, 6)
	v.Choose("#export", "Map")
	v.commandAgrees(v.Downloaded("scene.overland"))
	v.Sees("#notice", "The whole scene was saved instead")

	v.Choose("#examples", "A unit's movement range")
	v.Give("#open-file", mapPath, rulesPath)
	v.Until(`$("#answer").innerText === %q && $("#max-cost").value === ""`, answer)
}

func openFiles(v visit) {
	v.Give("#open-rules-file", write(v.t, "level.png", "\x89PNG\r\n\x1a\n\x00\x00"))
	v.Sees("#notice", "level.png is not a rules file")
	v.Sees("#answer", "Cost 10")

	const markup = "<img src=x id=planted>"
	v.Give("#open-rules-file", write(v.t, "mine", strings.ReplaceAll(`[resources."X"]
capacity = 2
[terrain."X"]
symbols = ".SG#"
[moves."X"]
directions = "orthogonal"
`, "X", markup)))
	for _, part := range []string{"#answer", "#brushes", "#legend", "#budgets"} {
		v.Sees(part, markup)
	}
	v.Until(`!$("#planted")`)

	v.Give("#open-file", write(v.t, "lake.csv", "\ufeffS;湖;.\r\n.;.;G\r\n"))
	v.Sees("#remedy", "Add them to the rules")
	v.Click("#remedy")
	v.Sees("#answer", "Cost 3")
	v.Sees("#brushes", markup)
}

func keepWork(v visit) {
	v.clickCell(3, 2)
	v.Reload()
	v.Sees("#answer", "No route")

	v.stop()
	v.Click("#brushes [value=eraser]")
	v.clickCell(3, 1)
	v.Sees("#answer", "does not answer")
	v.Focus("#rules")
	v.Type(" ")
	offline := v.save()
	address, err := url.Parse(v.address)
	check(v, err)
	Play(v, v.command, "--port", address.Port())
	v.Sees("#answer", "Cost 8")
	v.commandAgrees(offline)

	v.Focus("#rules")
	v.Type("oops")
	v.Reload()
	v.Sees("#answer", "The rules have a mistake")
	v.Mouse(MoveTo(v.Cell(3, 1)))
	v.Sees("#cursor", "3,1 · open")
	v.Choose("#presets", "walk")
	v.Sees("#answer", "Cost 8")

	// Another tab starts from the last work, and then each keeps its own.
	other := v.browser.Open(v, v.address)
	other.Sees("#answer", "Cost 8")
	other.Choose("#examples", "Keys and doors")
	linked := v.browser.Open(v, v.address+firstRelease)
	linked.Sees("#answer", "Cost 6")
	linked.Click("#undo")
	linked.Sees("#answer", "Cost 36")
	v.Activate()
	v.Reload()
	v.Sees("#answer", "Cost 8")
}

// firstRelease is the field with a budget of 1, as a link in the first release's format.
const firstRelease = "#v1.eJxdjz0OgzAMRq8SmRVZsHRA6swBGIEhQEoRIUZOKEKIu9fAUjXTi_w9_-zAtHrISigQI8QcYsCL8KbzQR0DL9ZIDko2nhZujceGjR59XblWz7odwqaeKqlcGQyzHhzSbJxU_TY1ZL0UK8Air-Ansmpr_yLRGfCidvLd1T1EMFWHiBN9ZLJoo2jdwKYNA7nbJA5v6slpe7aQ9V9Mk5yWxIkcEEjwcWGzdL0JkO1wd4csPY4vI6xW1Q"

func followLinks(v visit) {
	v.Choose("#examples", "An inspection round")
	answer := v.answer()
	v.Click("#copy-link")
	v.Sees("#notice", "ink")
	link := Evaluate[string](v.Tab, "location.hash")

	// The link holds everything: it opens on another server, which knows nothing of this scene.
	elsewhere, _ := Play(v, v.command)
	v.Visit(elsewhere + link)
	v.Sees("#answer", answer)
	v.Visit(elsewhere + firstRelease)
	v.Sees("#answer", "Cost 6")
	v.Visit(elsewhere + link[:len(link)/2])
	v.Sees("#notice", "damaged")
}

func openLevels(v visit) {
	v.Choose("#examples", "Keys and doors")
	v.Give("#open-file", write(v.t, "costs.csv", "1,50,1\n1,2.5,1\n"))
	v.Sees("#answer", "Cost 4.5")
	v.Click(`#brushes [value="layer value"]`)
	v.Fill("#brush-value", "12.25")
	v.clickCell(1, 1)
	v.Sees("#answer", "Cost 14.25")
	v.commandAgrees(v.save())

	v.Choose("#examples", "A rover on a height map")
	v.Give("#open-layer-file", write(v.t, "flat.csv", strings.Repeat(strings.Repeat("0,", 13)+"0\n", 8)))
	v.Click("#question [value=height]")
	v.Sees("#answer", "Cost 13")

	v.Give("#open-file", publicFile(v.t, "ros/depot.yaml"))
	v.Sees("#notice", "pick both files together")
	for _, names := range [][]string{
		{"ros/depot.pgm", "ros/depot.yaml"}, {"tiled/desert.tmx", "tiled/desert.tsx"}, {"tiled/hexagonal-mini.tmx"}, {"ldtk/Typical_TopDown_example.ldtk"},
	} {
		var paths []string
		for _, name := range names {
			paths = append(paths, publicFile(v.t, name))
		}
		v.Choose("#examples", "Keys and doors")
		v.Give("#open-file", paths...)
		v.AnswerQuestions()
		v.Sees("#answer", "Cost")
		v.commandAgrees(v.save())
	}
}
