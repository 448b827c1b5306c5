const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const monthName = `(?:${months.join('|')})[a-z]{0,6}\\.?`;
const day = '\\d{1,2}(?:st|nd|rd|th)?';
const spellings = [
  '\\d{4}[-/.]\\d{1,2}[-/.]\\d{1,2}(?:[T ]\\d\\d:[\\d:.]{2,12}Z?)?',
  '\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{4}',
  `${day}[ -]${monthName},?[ -]\\d{4}`,
  `${monthName} ${day},? \\d{4}`,
];
const anyDate = new RegExp(`\\b(?:${spellings.join('|')})\\b`, 'i');
/** Nearly every date, so the rest is seldom run. */
const isoInEveryMonth = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])$/;

/** The first thing in the text that is spelled like a date. */
export const findDate = (text: string) => anyDate.exec(text)?.[0];

/** YYYY-MM-DD, or undefined for a day that does not exist or could be two (01/02/2027). */
export function isoDate(written: string): string | undefined {
  if (isoInEveryMonth.test(written)) return written;
  const [a = 0, b = 0, c = 0] = written.split(/\D+/).filter(Boolean).map(Number);
  if (a > 999) return calendarDay(a, b, c);
  const named = months.findIndex((month) => written.toLowerCase().includes(month));
  if (named >= 0) return calendarDay(b, named + 1, a);
  const [dayFirst, monthFirst] = [calendarDay(c, b, a), calendarDay(c, a, b)];
  return dayFirst && monthFirst && a !== b ? undefined : (dayFirst ?? monthFirst);
}

function calendarDay(year: number, month: number, day: number): string | undefined {
  if (month < 1 || month > 12 || day < 1 || Date.UTC(year, month - 1, day) >= Date.UTC(year, month)) return;
  return `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
}
