package sanitize

import (
	"slices"
	"strconv"
	"strings"
)

func hidingClass(class string) bool {
	return class == "hidden" || class == "sr-only" || class == "visually-hidden" || class == "d-none" || class == "invisible"
}

// style reads the declarations that keep an element from being seen.
func (e *element) style(css string) {
	var colour, background string
	var flat, clipped bool
	for declaration := range strings.SplitSeq(strings.ToLower(css), ";") {
		property, value, _ := strings.Cut(declaration, ":")
		value = strings.ReplaceAll(strings.TrimSuffix(strings.TrimSpace(value), "!important"), " ", "")
		hides := false
		switch strings.TrimSpace(property) {
		case "display":
			hides = value == "none"
		case "visibility":
			hides = value == "hidden" || value == "collapse"
		case "opacity":
			hides = amount(value) < 0.1
		case "font-size":
			hides = amount(value) < 0.2 || amount(value) <= 2 && !strings.HasSuffix(value, "em")
		case "left", "top", "right", "text-indent", "margin-left", "margin-top":
			hides = amount(value) <= -500
		case "clip", "clip-path", "transform":
			hides = strings.HasPrefix(value, "rect(0") || strings.HasPrefix(value, "rect(1px") || value == "inset(100%)" || value == "scale(0)"
		case "height", "max-height", "width", "max-width":
			flat = flat || amount(value) <= 1
		case "overflow":
			clipped = value == "hidden"
		case "color":
			colour = value
		case "background", "background-color":
			background = value
		}
		e.hidden = e.hidden || hides
	}
	e.painted = e.painted || background != "" && !blank(background)
	likeItsGround := blank(colour) && !e.painted || colour == background && strings.HasPrefix(colour, "#")
	e.hidden = e.hidden || flat && clipped || colour == "transparent" || likeItsGround
}

// amount is the number of a CSS length; a keyword counts as large.
func amount(value string) float64 {
	number, err := strconv.ParseFloat(strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%"), 64)
	if err != nil {
		return 100
	}
	return number
}

// blank reports whether a colour is that of the page.
func blank(colour string) bool {
	return slices.Contains([]string{
		"white", "transparent", "#fff", "#ffffff", "#fefefe", "rgb(255,255,255)", "rgba(255,255,255,1)", "rgba(0,0,0,0)",
	}, colour)
}
