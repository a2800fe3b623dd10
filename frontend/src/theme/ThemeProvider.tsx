import {
  type CSSVariablesResolver,
  colorsTuple,
  createTheme,
  defaultVariantColorsResolver,
  MantineProvider,
} from "@mantine/core";
import { LucideProvider } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import controls from "./controls.module.css";
import { styleNonce } from "./nonce";

const CONTROL_HEIGHT = "32px";

const theme = createTheme({
  fontFamily: "var(--font-text)",
  fontFamilyMonospace: "var(--font-code)",
  fontSizes: { xs: "12px", sm: "13px", md: "15px" },
  spacing: { xs: "4px", sm: "8px", md: "12px", lg: "16px", xl: "24px" },
  defaultRadius: "var(--radius-control)",
  colors: { accent: colorsTuple("#0b6470") },
  primaryColor: "accent",
  respectReducedMotion: true,
  cursorType: "pointer",
  variantColorResolver: (input) => {
    const colors = defaultVariantColorsResolver(input);
    return input.variant === "filled" ? { ...colors, color: "var(--on-solid)" } : colors;
  },
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "var(--muted)", size: 32 } },
    Button: {
      classNames: { root: controls.button },
      vars: () => ({ root: { "--button-height": CONTROL_HEIGHT, "--button-padding-x": "12px" } }),
    },
    Checkbox: {
      defaultProps: { size: "xs", radius: "var(--radius-tag)", iconColor: "var(--on-solid)" },
      classNames: {
        input: controls.checkbox,
        label: controls.choiceLabel,
        description: controls.description,
      },
    },
    Input: {
      classNames: { input: controls.input },
      vars: () => ({ wrapper: { "--input-height": CONTROL_HEIGHT } }),
    },
    InputWrapper: { classNames: { label: controls.label, description: controls.description } },
    Combobox: { classNames: { dropdown: controls.dropdown, option: controls.option } },
    Modal: {
      defaultProps: {
        radius: "var(--radius-card)",
        overlayProps: { backgroundOpacity: 0.35 },
        transitionProps: { duration: 150 },
      },
      classNames: { title: controls.dialogTitle, content: controls.dialog },
    },
    // It is a `header`, which outside any section would be a second banner.
    ModalHeader: { defaultProps: { role: "none" } },
    Radio: {
      defaultProps: { size: "xs", iconColor: "var(--on-solid)" },
      classNames: {
        radio: controls.checkbox,
        label: controls.choiceLabel,
        description: controls.description,
      },
    },
    Menu: {
      defaultProps: {
        position: "bottom-end",
        shadow: "md",
        withinPortal: false,
        floatingStrategy: "fixed",
        withInitialFocusPlaceholder: false,
      },
      classNames: { dropdown: controls.dropdown, item: controls.menuItem },
    },
    Popover: { defaultProps: { shadow: "md" }, classNames: { dropdown: controls.dropdown } },
    Switch: {
      defaultProps: { size: "xs", withThumbIndicator: false },
      classNames: {
        track: controls.switchTrack,
        label: controls.choiceLabel,
        description: controls.description,
      },
    },
    SegmentedControl: {
      defaultProps: { withItemsBorders: false, transitionDuration: 150 },
      classNames: {
        root: controls.segments,
        indicator: controls.segmentIndicator,
        label: controls.segmentLabel,
      },
    },
  },
});

/** Points Mantine's colours at our tokens, which already change with the theme. */
const tokenColors = {
  "--mantine-color-body": "var(--surface)",
  "--mantine-color-text": "var(--text)",
  "--mantine-color-dimmed": "var(--muted)",
  "--mantine-color-placeholder": "var(--muted)",
  "--mantine-color-error": "var(--danger)",
  "--mantine-color-anchor": "var(--accent)",
  "--mantine-color-default": "var(--surface)",
  "--mantine-color-default-hover": "var(--raised)",
  "--mantine-color-default-color": "var(--text)",
  "--mantine-color-default-border": "var(--divider)",
  "--mantine-color-disabled": "var(--raised)",
  "--mantine-color-accent-filled": "var(--accent)",
  "--mantine-color-accent-filled-hover": "color-mix(in srgb, var(--accent) 85%, var(--text))",
  "--mantine-color-accent-light": "var(--accent-tint)",
  "--mantine-color-accent-light-hover": "var(--accent-tint)",
  "--mantine-color-accent-light-color": "var(--accent)",
};

const variables: CSSVariablesResolver = () => ({
  variables: {},
  light: tokenColors,
  dark: tokenColors,
});

export function ThemeProvider({ children }: { children: ReactNode }) {
  const close = useTranslation().t("actions.close");
  const worded = useMemo(() => {
    const ModalCloseButton = { defaultProps: { "aria-label": close } };
    return { ...theme, components: { ...theme.components, ModalCloseButton } };
  }, [close]);
  return (
    <MantineProvider
      theme={worded}
      defaultColorScheme="auto"
      cssVariablesResolver={variables}
      getStyleNonce={styleNonce}
    >
      <LucideProvider size={16} strokeWidth={1.75}>
        {children}
      </LucideProvider>
    </MantineProvider>
  );
}
