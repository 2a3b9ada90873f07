// A form for any game's options, made from its description.

import { useId, useRef } from "preact/hooks";
import type { OptionDescription, Room } from "../protocol";
import { Button, Check } from "../ui/controls";
import { inWords, sentence } from "../ui/words";
import type { RoomOptions } from "./use_options";

/** Whole numbers with no more values than this are picked from a menu. */
const MENU_SIZE = 12;
/** Further options are folded away, unless one of them has been changed. */
const SHOWN_AT_FIRST = 4;

interface FieldProps {
  option: OptionDescription;
  value: string;
  refused?: boolean;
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

function MapField(props: FieldProps & { onUpload(file: File): void }) {
  const { option, value, onChange, onUpload } = props;
  const id = useId();
  const picker = useRef<HTMLInputElement>(null);
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (file) onUpload(file);
    // Or the same file could not be picked again once it is mended.
    input.value = "";
  };
  const shown = value || option.default;
  return (
    <div class="field map-field">
      <label for={id}>{inWords(option.name)}</label>
      <div class="row">
        <select id={id} value={shown} onChange={(event) => onChange(event.currentTarget.value)}>
          {[...new Set([...(option.choices ?? []), shown])].map((choice) => (
            <option key={choice} value={choice}>
              {choice === option.default ? inWords(choice) : choice}
            </option>
          ))}
        </select>
        <Button icon="upload" label="Upload a map" onClick={() => picker.current?.click()} />
        <input ref={picker} type="file" hidden onChange={pick} />
      </div>
      <small>{sentence(option.help)}</small>
    </div>
  );
}

function Field({ option, value, refused, onChange }: FieldProps) {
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
    "aria-invalid": refused,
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

function Option({
  option,
  room,
  form,
}: {
  option: OptionDescription;
  room: Room;
  form: RoomOptions;
}) {
  const { name } = option;
  const held = room.settings[name] ?? option.default;
  const refusal = form.refusals[name];
  const field = {
    option,
    value: form.drafts[name] ?? held,
    refused: refusal !== undefined,
    onChange: (value: string) => form.change(name, value),
  };
  return (
    <div>
      {option.upload_bytes ? (
        <MapField {...field} onUpload={(file) => form.upload(option, file)} />
      ) : (
        <Field {...field} />
      )}
      {refusal !== undefined && (
        <div class="refusal">
          <p class="problem" role="alert">
            {option.upload_bytes ? refusal : sentence(refusal)}
          </p>
          <Button
            label={held && held.length < 24 ? `Go back to ${held}` : "Discard this change"}
            class="button small"
            onClick={() => form.discard(name)}
          />
        </div>
      )}
    </div>
  );
}

interface OptionsFormProps {
  options: OptionDescription[];
  room: Room;
  form: RoomOptions;
}

export function OptionsForm({ options, room, form }: OptionsFormProps) {
  const disabled = !room.host || room.continued !== null;
  const fields = (some: OptionDescription[]) => (
    <fieldset class="option-fields" disabled={disabled}>
      {some.map((option) => (
        <Option key={option.name} {...{ option, room, form }} />
      ))}
    </fieldset>
  );
  const first = options.filter((option, i) => i < SHOWN_AT_FIRST || option.upload_bytes);
  const rest = options.filter((option) => !first.includes(option));
  // Once open it stays so, or it would fold away under someone who is mending a value.
  const unfolded = useRef(false);
  unfolded.current ||= rest.some(({ name }) => name in room.chosen || name in form.drafts);
  return (
    <>
      {fields(first)}
      {rest.length > 0 && (
        <details open={unfolded.current || undefined}>
          <summary>More options</summary>
          {fields(rest)}
        </details>
      )}
      {!disabled && Object.keys(room.chosen).length > 0 && (
        <Button label="Back to the defaults" class="button small" onClick={form.reset} />
      )}
    </>
  );
}
