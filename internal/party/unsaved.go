package party

import (
	"bytes"
	"encoding/xml"
	"errors"
	"slices"
)

// unsaved is what a cell reads as if a program wrote its formula and never worked it out.
const unsaved = "#UNCALCULATED!"

var errUnsaved = errors.New("this formula was saved without its value; open the workbook in a spreadsheet, and save it again")

// markUnsaved puts [unsaved] in each formula cell of a sheet's XML that has no value. The library reads them as empty, like a formula whose value is "".
func markUnsaved(sheet []byte) []byte {
	if !bytes.Contains(sheet, []byte("f>")) {
		return sheet
	}
	var (
		marked                    []byte
		copied                    int64
		isText, formula, hasValue bool
		inValue                   bool
	)
	for decoder := xml.NewDecoder(bytes.NewReader(sheet)); ; {
		at := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil { // any damage is reported as the rows are read
			break
		}
		switch token := token.(type) {
		case xml.StartElement:
			switch token.Name.Local {
			case "c":
				formula, hasValue = false, false
				isText = slices.Contains(token.Attr, xml.Attr{Name: xml.Name{Local: "t"}, Value: "str"})
			case "f":
				formula = true
			case "v":
				inValue, hasValue = true, isText
			case "is":
				hasValue = true
			}
		case xml.CharData:
			hasValue = hasValue || inValue
		case xml.EndElement:
			inValue = false
			if token.Name.Local == "c" && formula && !hasValue {
				marked, copied = append(append(marked, sheet[copied:at]...), "<v>"+unsaved+"</v>"...), at
			}
		}
	}
	if marked == nil {
		return sheet
	}
	return append(marked, sheet[copied:]...)
}
