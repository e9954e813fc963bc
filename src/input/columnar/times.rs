//! The dates, times and periods that polars would not spell, or not as their writers do.

use polars_arrow::array::{Array, PrimitiveArray};
use polars_arrow::datatypes::{ArrowDataType, IntervalUnit, TimeUnit};
use polars_arrow::temporal_conversions::{date32_to_date_opt, timestamp_s_to_datetime_opt};
use polars_arrow::types::months_days_ns;

use super::typed;

/// A calendar has a quarter of a million years on each side of this.
const FARTHEST_DAY: i64 = 90_000_000;
const SECONDS_A_DAY: i64 = 86_400;

/// `None` for any other cell.
pub(super) fn spelled(array: &dyn Array, row: usize) -> Option<String> {
    let wide = || typed::<PrimitiveArray<i64>>(array).value(row);
    match (array.dtype(), array.dtype().to_storage()) {
        (ArrowDataType::Extension(kind), ArrowDataType::Int64) if kind.name == "pandas.period" => {
            let about: serde_json::Value = serde_json::from_str(kind.metadata.as_deref()?).ok()?;
            let frequency = about["freq"].as_str()?;
            Some(period(wide(), frequency).unwrap_or_else(|| format!("period {} of {frequency}", wide())))
        }
        (_, ArrowDataType::Date32) => match typed::<PrimitiveArray<i32>>(array).value(row) {
            days if days.unsigned_abs() >= i32::MAX.unsigned_abs() => Some(infinity(days.into())),
            days => far(days.into(), 1),
        },
        (_, ArrowDataType::Timestamp(..)) if wide().unsigned_abs() >= i64::MAX.unsigned_abs() => Some(infinity(wide())),
        (_, ArrowDataType::Date64 | ArrowDataType::Timestamp(TimeUnit::Millisecond, _)) => {
            far(wide(), 1_000 * SECONDS_A_DAY)
        }
        (_, ArrowDataType::Timestamp(TimeUnit::Second, _)) => far(wide(), SECONDS_A_DAY),
        (_, ArrowDataType::Timestamp(TimeUnit::Microsecond, _)) => far(wide(), 1_000_000 * SECONDS_A_DAY),
        (_, ArrowDataType::Interval(IntervalUnit::MonthDayNano)) => {
            let span = typed::<PrimitiveArray<months_days_ns>>(array).value(row);
            Some(format!("{} months {} days {} ns", span.months(), span.days(), span.ns()))
        }
        _ => None,
    }
}

/// DuckDB and PostgreSQL take the largest number for that.
fn infinity(sign: i64) -> String {
    if sign < 0 { "-infinity" } else { "infinity" }.into()
}

/// `None` if the calendar has that day.
fn far(steps: i64, steps_a_day: i64) -> Option<String> {
    ((steps / steps_a_day).abs() > FARTHEST_DAY)
        .then(|| format!("1970-01-01{:+} days", steps as f64 / steps_a_day as f64))
}

/// pandas counts its periods from the start of 1970.
fn period(ordinal: i64, frequency: &str) -> Option<String> {
    let year = |parts: i64| ordinal.div_euclid(parts).checked_add(1970);
    let time = |seconds: i64| Some(timestamp_s_to_datetime_opt(ordinal.checked_mul(seconds)?)?.to_string());
    let minute = |seconds| Some(time(seconds)?.rsplit_once(':')?.0.to_owned());
    match frequency {
        "Y-DEC" | "A-DEC" => Some(year(1)?.to_string()),
        "Q-DEC" => Some(format!("{}Q{}", year(4)?, ordinal.rem_euclid(4) + 1)),
        "M" => Some(format!("{}-{:02}", year(12)?, ordinal.rem_euclid(12) + 1)),
        "W-SUN" => {
            let day = |after: i32| date32_to_date_opt(i32::try_from(ordinal).ok()?.checked_mul(7)?.checked_add(after)?);
            Some(format!("{}/{}", day(-10)?, day(-4)?))
        }
        "D" => Some(date32_to_date_opt(ordinal.try_into().ok()?)?.to_string()),
        "h" | "H" => minute(3_600),
        "min" | "T" => minute(60),
        "s" | "S" => time(1),
        _ => None,
    }
}
