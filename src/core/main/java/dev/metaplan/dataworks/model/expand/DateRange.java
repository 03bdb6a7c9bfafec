package dev.metaplan.dataworks.model.expand;

import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import dev.metaplan.dataworks.text.address.NumberRange;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A range whose ends read as months, such as 202511, or as days. Counting through it also gives numbers that are neither.
 *
 * @param runs the stretches of it that are dates
 */
record DateRange(String unit, List<NumberRange> runs) {
    private static final int MONTH_WIDTH = 6;

    static Optional<DateRange> of(NumberRange range) {
        boolean months = range.width() == MONTH_WIDTH;
        Optional<LocalDate> first = date(range.spelling(range.first()), months);
        Optional<LocalDate> last = date(range.spelling(range.last()), months);
        if (first.isEmpty() || last.isEmpty()) {
            return Optional.empty();
        }
        List<NumberRange> runs = new ArrayList<>();
        for (LocalDate start = first.get(); !start.isAfter(last.get()); ) {
            LocalDate end = months ? start.withMonth(12) : start.withDayOfMonth(start.lengthOfMonth());
            runs.add(new NumberRange(
                    number(start, range.width()), Math.min(range.last(), number(end, range.width())), range.width()));
            start = end.plus(1, months ? ChronoUnit.MONTHS : ChronoUnit.DAYS);
        }
        return Optional.of(new DateRange(months ? "month" : "day", runs));
    }

    private static Optional<LocalDate> date(String digits, boolean month) {
        try {
            return Optional.of(LocalDate.parse(month ? digits + "01" : digits, BASIC_ISO_DATE))
                    .filter(date -> date.getYear() >= 1970 && date.getYear() < 2100);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    private static int number(LocalDate date, int width) {
        return Integer.parseInt(BASIC_ISO_DATE.format(date).substring(0, width));
    }

    int size() {
        return runs.stream().mapToInt(NumberRange::size).sum();
    }
}
