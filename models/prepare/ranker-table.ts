import { getWorkPath, writeFile } from './files.ts';

/** One candidate's features and label. */
export interface RankerRow {
  /** The candidate's rank at its position. Rank 0 starts a new position. */
  rank: number;
  isCorrect: boolean;
  source: string;
  weight: number;
  features: number[];
}

/** A ranker's training data, in the format that `RankerDataset` in training/ranker.py reads. */
export class RankerTable {
  readonly #sources: string[];
  readonly #rows: Float32Array[] = [];
  #correctCount = 0;

  constructor(sources: string[]) {
    this.#sources = sources;
  }

  addRow({ rank, isCorrect, source, weight, features }: RankerRow): void {
    this.#rows.push(Float32Array.of(rank, Number(isCorrect), this.#sources.indexOf(source), weight, ...features));
    this.#correctCount += Number(isCorrect);
  }

  save(name: string): void {
    const columnCount = this.#rows[0].length;
    const values = new Float32Array(this.#rows.length * columnCount);
    this.#rows.forEach((row, index) => values.set(row, index * columnCount));
    writeFile(getWorkPath('ranker', `${name}.f32`), values);
    writeFile(getWorkPath('ranker', `${name}.json`), JSON.stringify({ columns: columnCount, sources: this.#sources }));
    console.log(`${name}: ${this.#rows.length} rows, ${this.#correctCount} correct`);
  }
}
