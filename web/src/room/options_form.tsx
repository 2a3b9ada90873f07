// A form for any game's options, made from its description.

import { useId } from "preact/hooks";
import type { OptionDescription, Settings } from "../protocol";
import { Button, Check } from "../ui/controls";
import { inWords, sentence } from "../ui/words";

/** Whole numbers with no more values than this are picked from a menu. */
const MENU_SIZE = 12;
/** Further options are folded away, unless one of them has been changed. */
const SHOWN_AT_FIRST = 4;

interface FieldProps {
  option: OptionDescription;
  value: string;
  onChange(value: string): void;
}

function menuOf({ kind, choices, min = 0, max = Infinity }: OptionDescription) {
  if (kind === "choice") return choices;
  if (kind !== "integer" || max - min >= MENU_SIZE) return undefined;
  return Array.from({ length: max - min + 1 }, (_, i) => String(min + i));
}

/** Items keep the order in which they were picked, since a game may deal them by seat. */
function ListField({ option, value, onChange }: FieldProps) {
  const { words = [], choices = [] } = option;
  const picked = value.split("+").filter((item) => choices.includes(item));
  const toggled = (item: string) =>
    (picked.includes(item) ? picked.filter((each) => each !== item) : [...picked, item]).join("+");
  return (
    <fieldset class="field list-field">
      <legend>{inWords(option.name)}</legend>
      <div class="row wrap">
        {[...words, ...choices].map((item) => (
          <Button
            key={item}
            label={inWords(item)}
            class="button small"
            aria-pressed={value === item || picked.includes(item)}
            onClick={() => onChange(words.includes(item) ? item : toggled(item) || option.default)}
          />
        ))}
      </div>
      <small>{sentence(option.help)}</small>
    </fieldset>
  );
}

function Field({ option, value, onChange }: FieldProps) {
  const id = useId();
  const label = inWords(option.name);
  const help = sentence(option.help);
  if (option.kind === "list") return <ListField {...{ option, value, onChange }} />;
  if (option.kind === "flag") {
    const checked = value === "true";
    return <Check {...{ label, help, checked }} onChange={(on) => onChange(String(on))} />;
  }
  const menu = menuOf(option);
  const control = {
    id,
    "aria-describedby": `${id}-help`,
    onChange: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {menu ? (
        <select {...control} value={value}>
          {menu.map((choice) => (
            <option key={choice} value={choice}>
              {inWords(choice)}
            </option>
          ))}
        </select>
      ) : (
        <input
          {...control}
          key={value}
          defaultValue={value}
          {...(option.kind !== "text" && { type: "number", min: option.min, max: option.max })}
          step={option.kind === "real" ? "any" : undefined}
        />
      )}
      <small id={`${id}-help`}>{help}</small>
    </div>
  );
}

interface OptionsFormProps {
  options: OptionDescription[];
  settings: Settings;
  chosen: Settings;
  disabled: boolean;
  onChange(chosen: Settings): void;
}

export function OptionsForm({ options, settings, chosen, disabled, onChange }: OptionsFormProps) {
  const fields = (some: OptionDescription[]) => (
    <fieldset class="option-fields" disabled={disabled}>
      {some.map((option) => (
        <Field
          key={option.name}
          option={option}
          value={settings[option.name] ?? option.default}
          onChange={(value) => onChange({ ...chosen, [option.name]: value })}
        />
      ))}
    </fieldset>
  );
  const rest = options.slice(SHOWN_AT_FIRST);
  return (
    <>
      {fields(options.slice(0, SHOWN_AT_FIRST))}
      {rest.length > 0 && (
        <details open={rest.some(({ name }) => name in chosen) || undefined}>
          <summary>More options</summary>
          {fields(rest)}
        </details>
      )}
      {!disabled && Object.keys(chosen).length > 0 && (
        <Button label="Back to the defaults" class="button small" onClick={() => onChange({})} />
      )}
    </>
  );
}
