/** What other pages say of importing. The rest loads with the import page or dialog. */
export const en = {
  imports: {
    title: "Import",
    integrations: "Hooks and webhooks",
    exportArchive: "Export",
    notUnderstood: "Not understood",
    sheet: "Import a sheet",
    bringBack: "Import an edited sheet",
    finish: "Done",
    change: "Change",
    export: {
      XLSX: "Export for Excel",
      CSV: "Export as CSV",
      failed: "The sheet could not be made",
    },
  },
} as const;
