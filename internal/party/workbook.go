package party

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// A few bytes of a workbook can stand for a row of thousands of empty cells, or for a long text again and again.
const maxCells, maxTextSize = 4 << 20, 4 * MaxFileSize

var errFullWorkbook = fmt.Errorf("by here the workbook has more than the limit of %d cells, or of %d MiB of text", maxCells, maxTextSize>>20)

// workbook is an open file, with how many cells and bytes of text have been read from it.
type workbook struct {
	*excelize.File
	cells, text int
}

// openWorkbook returns the sheets that are not hidden. It keeps all in memory, so there is nothing to close.
func openWorkbook(data []byte, maxUnpacked int) (sheets []*grid, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errOtherFormat
	}
	room := uint64(maxUnpacked)
	for _, part := range archive.File { // no part can unpack to more than it declares
		if part.UncompressedSize64 > room {
			return nil, fmt.Errorf("the workbook unpacks to more than the limit of %d MiB; save the one sheet by itself, or as CSV", maxUnpacked>>20)
		}
		room -= part.UncompressedSize64
	}
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: int64(maxUnpacked), UnzipXMLSizeLimit: int64(maxUnpacked)})
	if err != nil {
		return nil, errOtherFormat
	}
	for name, part := range file.Pkg.Range {
		if text, ok := part.([]byte); ok && strings.HasPrefix(fmt.Sprint(name), "xl/worksheets/") {
			file.Pkg.Store(name, markUnsaved(text))
		}
	}
	book := &workbook{File: file}
	for _, name := range file.GetSheetList() {
		if visible, _ := file.GetSheetVisible(name); visible { // fails only for an unknown name
			sheets = append(sheets, &grid{sheet: name, rows: book.rows(name)})
		}
	}
	if sheets == nil {
		return nil, errOtherFormat
	}
	return sheets, nil
}

// rows gives cells as the spreadsheet shows them, and a formula as the value that was saved with it.
func (b *workbook) rows(sheet string) iter.Seq[row] {
	return func(yield func(row) bool) {
		rows, err := b.Rows(sheet)
		number := 1
		for ; err == nil && rows.Next(); number++ {
			var cells []string
			if cells, err = rows.Columns(); err != nil {
				break
			}
			b.cells += max(len(cells), 1)
			for _, cell := range cells {
				b.text += len(cell)
			}
			if b.cells > maxCells || b.text > maxTextSize {
				yield(row{number: number, fault: errFullWorkbook, fatal: true})
				return
			}
			r := row{number: number}
			r.fill(cells)
			if r.cells != nil && !yield(r) {
				return
			}
		}
		if err != nil || rows.Error() != nil {
			yield(row{number: number, fault: errors.New("the workbook is damaged here; open it in your spreadsheet, and save it again"), fatal: true})
		}
	}
}

// writeWorkbook writes one sheet, whose first row and column stay in view. Text is stored and formatted as text, whatever it looks like.
func writeWorkbook(w io.Writer, fields []*field, rows [][]string) error {
	const sheet, textFormat = "Party", 49
	book := excelize.NewFile()
	defer book.Close()
	bold, boldErr := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	text, textErr := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	err := cmp.Or(boldErr, textErr, book.SetSheetName("Sheet1", sheet),
		book.SetPanes(sheet, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2", ActivePane: "bottomRight"}))
	for column, f := range fields {
		letters, width := columnLetters(column), len(f.id)
		if f.text {
			err = cmp.Or(err, book.SetColStyle(sheet, letters, text))
		}
		for i, cells := range rows {
			var value any = strings.ReplaceAll(cells[column], "_x", "_x005F_x") // or _x0041_ would be read as A
			if n, notNumber := strconv.ParseFloat(cells[column], 64); notNumber == nil && !f.text {
				value = n
			}
			width = max(width, len(cells[column]))
			if cells[column] != "" {
				err = cmp.Or(err, book.SetCellValue(sheet, fmt.Sprint(letters, i+2), value))
			}
		}
		err = cmp.Or(err, book.SetCellStr(sheet, letters+"1", f.id), book.SetCellStyle(sheet, letters+"1", letters+"1", bold),
			book.SetColWidth(sheet, letters, letters, float64(min(width, 40)+3)))
	}
	if err != nil {
		return err
	}
	return book.Write(w)
}
