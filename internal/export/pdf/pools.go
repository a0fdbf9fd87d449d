package pdf

import (
	"github.com/statline/statline/internal/sheet"
)

// Tick boxes come in fives.
const (
	tickSize, tickStep, fiveStep = 6.4, 7.8, 42.0
	minTickRows, maxTickRows     = 3, 6
	ticksIndent                  = 72.0
)

func (p *page) pools() {
	var large, small, drawn []sheet.Pool
	for _, pool := range p.Pools {
		if full := p.numbers.Full(pool.Value); pool.Track() != nil && !pool.StartsFull() { // a pencil can mark it, but not empty it
			drawn = append(drawn, pool)
		} else if !pool.StartsFull() || (pool.Formula().Names() == nil && full.IsWhole() && full.Int64() <= 5 && p.numbers.Least(pool.Value).IsZero()) {
			small = append(small, pool)
		} else {
			large = append(large, pool)
		}
	}
	if p.Pools != nil {
		p.heading("Pools", poolHeight(maxTickRows))
	}
	between := 0.0
	for _, group := range []struct {
		pools []sheet.Pool
		draw  func([]sheet.Pool)
	}{{large, p.largePools}, {drawn, p.drawnPools}, {small, p.smallPools}} {
		if group.pools != nil {
			p.y, between = p.y+between, gap-2
			group.draw(group.pools)
		}
	}
}

// smallPools gives a line to each pool that has a few boxes for every character, or that builds up.
func (p *page) smallPools(pools []sheet.Pool) {
	const height = 14
	var parts []part
	for _, pool := range pools {
		parts = append(parts, func(x, y, width float64) {
			p.box(edge, white, x, y, width, height, 3)
			p.text(style{bold, 8, ink}, x+7, y+10, ticksIndent-11, left, pool.Marked())
			if !pool.StartsFull() {
				if !pool.Unbounded {
					p.text(style{regular, 7, muted}, x+width/2, y+10, width/2-7, right, p.numbers.Least(pool.Value).String()+" to "+pool.Full)
				}
				p.text(style{bold, 8.5, tone(pool.Number)}, x+ticksIndent, y+10, width-ticksIndent-7, left, p.filled(pool.Text))
				return
			}
			full, now := p.numbers.Full(pool.Value).Int64(), p.numbers.Value(pool.ID).Int64()
			for i := range full {
				p.tick(x+ticksIndent+tickOffset(int(i)), y+4, i < full-now && !p.blank)
			}
			if pool.Text != pool.Full {
				p.text(style{regular, 7, muted}, x+width/2, y+10, width/2-7, right, p.filled(pool.Text+" left"))
			}
		})
	}
	p.tiles(3, height, parts)
}

func (p *page) largePools(pools []sheet.Pool) {
	across := evenRows(len(pools), 3)
	fives := int((p.columnWidth(across, gap) - ticksIndent) / fiveStep)
	var parts []part
	rows := minTickRows
	for _, pool := range pools {
		ticks, spent := p.ticksOf(pool, 5*fives)
		rows = max(rows, (ticks+5*fives-1)/(5*fives))
		parts = append(parts, func(x, y, width float64) {
			p.box(edge, white, x, y, width, poolHeight(rows), 4)
			p.poolNumbers(pool, x, y, width)
			for i := range ticks {
				p.tick(x+ticksIndent+tickOffset(i%(5*fives)), y+17+float64(i/(5*fives))*tickStep, i < spent)
			}
		})
	}
	p.tiles(across, poolHeight(rows), parts)
}

func tickOffset(column int) float64 { return float64(column/5)*fiveStep + float64(column%5)*tickStep }

func poolHeight(rows int) float64 { return 21 + float64(rows)*tickStep }

// ticksOf returns no ticks for a pool that is too large to count off, or is not whole.
func (p *page) ticksOf(pool sheet.Pool, inRow int) (ticks, spent int) {
	full, left := p.numbers.Full(pool.Value), p.numbers.Value(pool.ID)
	if p.blank {
		return minTickRows * inRow, 0
	}
	if !full.IsWhole() || !left.IsWhole() || full.Int64() > int64(maxTickRows*inRow) {
		return 0, 0
	}
	return int(full.Int64()), int(full.Int64() - left.Int64())
}

func (p *page) poolNumbers(pool sheet.Pool, x, y, width float64) {
	now := 0.0
	if pool.Text != pool.Full {
		now = p.text(style{regular, 7, muted}, x+width/2, y+11.5, width/2-7, right, p.filled(pool.Text+" left"))
	}
	p.text(style{bold, 8.5, ink}, x+7, y+11.5, width-18-now, left, pool.Marked())
	p.box(edge, white, x+7, y+17, 30, 22, 2)
	p.text(style{display, 14, tone(pool.Number)}, x+40, y+33, ticksIndent-44, left, "/ "+p.filled(pool.Full))
}

func (p *page) tick(x, y float64, crossed bool) {
	p.stroke(edge, 0.5)
	p.pdf.Rect(x, y, tickSize, tickSize, "D")
	if crossed {
		p.pdf.Line(x, y+tickSize, x+tickSize, y)
	}
}
